"""Picks the orders out of a prompt. A hook waits for it, so it needs no regex and no vocabulary."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, takewhile

from agent_recall_core.text import negation
from agent_recall_rules.requests.clauses import sentences
from agent_recall_rules.requests.wording import EDGE, LEAD_INS, RUNS, words_of

_NEGATIONS = negation.WORDS | negation.CONTRACTED | words_of("stop avoid quit without instead rather")
# A clause with one of these asks, reports or lays down a rule, and so orders nothing now.
_NO_ORDER = words_of(
    """why whether what how which who when should did didn't does doesn't was were is are has keeps kept
    failed fails broke breaks gives hangs takes crashed throws says always myself maybe might ran used"""
)
_SUBJECTS = words_of("i i'll i'm i've we we'll we've you you've he she they it someone ci")
_MODALS = words_of("can could would will")
_PERMISSIONS = ("is fine", "is ok", "is okay", "is allowed", "are fine", "are ok", "are allowed")
_POLITE = ("can you", "could you", "would you", "will you", "please")
_CHINESE_VERBS = RUNS | words_of(
    """edit delete read write create add install upgrade update commit push force merge rebase deploy publish
    restart kill reset skip truncate tag web"""
)


@lru_cache(maxsize=2)
def read_orders(prompt: str) -> list[list[str]]:
    """Each imperative, as its words from the verb on."""
    typed = prompt if len(prompt) <= 2 * EDGE else _without_middle(prompt)
    lines = "".join(typed.split("```")[::2]).splitlines()
    return [
        order
        for line in lines
        if not line.startswith((">", "$", "+", "#", "  ", "\t"))
        for sentence in _sentences(line)
        for order in _orders(sentence)
    ]


def _without_middle(prompt: str) -> str:
    head, tail = prompt[:EDGE].rpartition("\n")[0], prompt[-EDGE:].partition("\n")[2]
    reopened = "```\n" * (prompt[len(head) : len(prompt) - len(tail)].count("```") % 2)
    return f"{head}\n{reopened}{tail}"


def _sentences(line: str) -> list[str]:
    line = line.replace("’", "'").replace("`", "").replace("—", ", ")
    if max(line, default="") > "\u3000":
        from agent_recall_rules.compile.language.chinese import gloss

        line = _verb_first(" ".join(gloss(line)))
    return sentences(line)


def _verb_first(line: str) -> str:
    """Chinese may put the object and much else before the verb."""
    words: list[str] = []
    for is_mark, group in groupby(line.split(), key=lambda word: word in (",", ".", "?", ";")):
        clause = list(group)
        if is_mark:
            words[-1:] = ["".join(words[-1:] + clause[:1])]
            continue
        at = next((at for at, word in enumerate(clause) if word in _CHINESE_VERBS), 0)
        is_order = {"i", "if", *_NEGATIONS, *_NO_ORDER}.isdisjoint(clause)
        words += clause[at:] + clause[:at] if is_order else clause
    return " ".join(words)


def _orders(sentence: str) -> Iterator[list[str]]:
    lowered = sentence.lower()
    is_question = sentence.endswith("?") and not any(phrase in lowered for phrase in _POLITE)
    if is_question or (
        lowered.startswith(("if ", "when ")) and not lowered.startswith(("if you", "when you"))
    ):
        return
    for mark in ("; ", ": ", " - ", " but ", " so ", " because "):
        sentence = sentence.replace(mark, ", ")
    is_denied = False
    for clause in sentence.rstrip("? ").split(", "):
        # "Never rebase, amend or squash" is one ban, where "don't ask, just push" ends in an order.
        if is_denied and (" or " in clause or " " not in clause.strip()):
            continue
        for part in clause.replace(" then ", " and ").split(" and "):
            words = [word for token in part.split() if (word := token.strip('"(),'))]
            is_denied = len(words) > 1 and not _NEGATIONS.isdisjoint(word.lower() for word in words[:3])
            order = _order(words)
            if order is None:  # what "and" joins to a report or a ban is one too
                break
            if order:
                yield order


def _order(words: list[str]) -> list[str] | None:
    lowered = [word.lower() for word in words]
    text = " ".join(lowered)
    start = len(list(takewhile(LEAD_INS.__contains__, lowered)))
    if start < len(words) and (permission := next((each for each in _PERMISSIONS if f" {each}" in text), "")):
        subject = words[start : text.partition(f" {permission}")[0].count(" ") + 1]
        if subject and _NEGATIONS.isdisjoint(lowered):
            return ["use", *subject]
    lead, rest = lowered[:start], lowered[start:]
    if not rest:
        return []
    is_own = ("i" in lead and not {"you", "want"} & {*lead}) or lead[-2:] == ["want", "to"] or "me" in lead
    is_report = lead[-1:] in (["you"], ["it"]) and _MODALS.isdisjoint(lead[-2:-1])
    if is_own or is_report or rest[0] in _NEGATIONS | _SUBJECTS or "from now" in text:
        return None
    if (not _NO_ORDER.isdisjoint(rest[:4]) and rest[1:3] != ["what", "you"]) or "myself" in rest:
        return None
    size = len(list(takewhile(lambda word: word not in _NEGATIONS - {"without"}, rest)))
    return words[start : start + size]
