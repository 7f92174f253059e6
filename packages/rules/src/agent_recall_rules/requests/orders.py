"""Picks the orders out of a prompt."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from agent_recall_core.text.tokens import is_unspaced
from agent_recall_rules.language import negation
from agent_recall_rules.language.clauses import clauses
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.language.sentences import is_question, sentences
from agent_recall_rules.requests.synonyms import EDGE, LEAD_INS, RUNS, has_chinese, in_english

_JOINERS = word_set("but so because")
# A clause with one of these asks, reports or lays down a rule, and so orders nothing now.
_NO_ORDER = word_set(
    """why whether what how which who when should did didn't does doesn't was were is are has keeps kept
    failed fails broke breaks gives hangs takes crashed throws says always myself maybe might ran used"""
)
_SUBJECTS = word_set("i i'll i'm i've we we'll we've you you've he she they it someone ci")
_MODALS = word_set("can could would will")
_PERMISSIONS = ("is fine", "is ok", "is okay", "is allowed", "are fine", "are ok", "are allowed")
_POLITE = ("can you", "could you", "would you", "will you", "please")
_CHINESE_VERBS = RUNS | word_set(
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
        for sentence in sentences(line)
        for order in _orders(sentence)
    ]


def _without_middle(prompt: str) -> str:
    head, tail = prompt[:EDGE].rpartition("\n")[0], prompt[-EDGE:].partition("\n")[2]
    reopened = "```\n" * (prompt[len(head) : len(prompt) - len(tail)].count("```") % 2)
    return f"{head}\n{reopened}{tail}"


def _orders(sentence: str) -> Iterator[list[str]]:
    is_chinese = has_chinese(sentence)
    text = in_english(sentence).strip() if is_chinese else sentence
    if not text.isascii():  # What cannot be read spoils the word that it touches, as in "pushしないで".
        text = "".join("_" if is_unspaced(char) else char for char in text)
    lowered = text.lower()
    if is_question(text) and not any(phrase in lowered for phrase in _POLITE):
        return
    if lowered.startswith(("if ", "when ")) and not lowered.startswith(("if you", "when you")):
        return
    is_denied = False
    for clause in clauses(text, _JOINERS):
        # "Never rebase, amend or squash" is one ban, where "don't ask, just push" ends in an order.
        if is_denied and ("or" in clause or len(clause) == 1):
            continue
        said = " ".join(_verb_first(clause) if is_chinese else clause).replace("`", "")
        for part in said.replace(" then ", " and ").split(" and "):
            words = part.split()
            is_denied = len(words) > 1 and any(_refuses(word.lower()) for word in words[:3])
            order = _order(words)
            if order is None:  # What "and" joins to a report or a ban is one too.
                break
            if order:
                yield order


def _verb_first(clause: list[str]) -> list[str]:
    """Chinese may put the object and much else before the verb."""
    if not {"i", "if", *_NO_ORDER}.isdisjoint(clause) or any(map(_refuses, clause)):
        return clause
    at = next((at for at, word in enumerate(clause) if word in _CHINESE_VERBS), 0)
    return clause[at:] + clause[:at]


def _refuses(word: str) -> bool:
    return negation.is_negation(word) or word in negation.REFUSALS or word in ("instead", "rather")


def _order(words: list[str]) -> list[str] | None:
    lowered = [word.lower() for word in words]
    text = " ".join(lowered)
    start = len(list(takewhile(LEAD_INS.__contains__, lowered)))
    if start < len(words) and (permission := next((each for each in _PERMISSIONS if f" {each}" in text), "")):
        subject = words[start : text.partition(f" {permission}")[0].count(" ") + 1]
        if subject and not any(map(_refuses, lowered)):
            return ["use", *subject]
    lead, rest = lowered[:start], lowered[start:]
    if not rest:
        return []
    is_own = ("i" in lead and not {"you", "want"} & {*lead}) or lead[-2:] == ["want", "to"] or "me" in lead
    is_report = lead[-1:] in (["you"], ["it"]) and _MODALS.isdisjoint(lead[-2:-1])
    if is_own or is_report or _refuses(rest[0]) or rest[0] in _SUBJECTS or "from now" in text:
        return None
    if (not _NO_ORDER.isdisjoint(rest[:4]) and rest[1:3] != ["what", "you"]) or "myself" in rest:
        return None
    size = len(list(takewhile(lambda word: word == "without" or not _refuses(word), rest)))
    return words[start : start + size]
