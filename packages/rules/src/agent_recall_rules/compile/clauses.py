"""Finds the clauses of a rule, and the stance that each takes."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agent_recall_rules.compile import chinese
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.words import Run, Word, Words, plain, read_sentences

MAX_RULE_LENGTH = 1000

Stance = Literal["ban", "ask", "want", "permit", "report", "none"]

_STANCES: dict[str, Stance] = {
    "ban": "ban",
    "ban_noun": "ban",
    "ban_gerund": "ban",
    "protect": "ban",
    "contrast": "ban",
    "ask": "ask",
    "ask_protect": "ask",
    "want": "want",
    "permit": "permit",
    "report": "report",
}
_CONJUNCTIONS = ("and", "so", "but")


class Clause(NamedTuple):
    stance: Stance
    body: Words
    """What the stance is about: "force push", of "never force push"."""
    sentence: int
    mark: str
    """The punctuation after it."""
    opening: str = ""
    """The words of the stance that stand before the body, in lower case."""
    words: Words = ()
    """All of it."""

    @property
    def is_contrast(self) -> bool:
        """Whether it leans on another clause, as "not npm" does."""
        return self.opening == "not"

    @property
    def is_predicate(self) -> bool:
        """Whether the stance follows the body, as in "npm is banned" and "pnpm only"."""
        return self.stance != "none" and not self.opening

    @property
    def is_habit(self) -> bool:
        return self.opening.endswith(("always", "must"))


def read_clauses(rule: str, grammar: Grammar) -> list[Clause]:
    clauses = []
    for number, sentence in enumerate(read_sentences(rule, grammar.vocabulary)):
        is_question = sentence[-1].mark == "?"
        for words, mark in _runs(sentence, grammar):
            stance, body, opening = _stance(words, grammar)
            if is_question and stance != "report":
                stance, body = "none", words
            clauses.append(Clause(stance, body, number, mark, opening, words))
    return clauses


def _runs(sentence: list[Run], grammar: Grammar) -> list[Run]:
    """One run for each clause, without the words that say nothing."""
    runs: list[Run] = []
    waiting: Words = ()
    given = list(_with_lists_joined(_with_negations_joined(sentence, grammar), grammar))
    for run in given:
        is_last = run is given[-1]
        words = _in_english_order(grammar.without(run.words, "filler"))
        if grammar.is_phrase(run.words, "interjection") or not grammar.without(words, "lead"):
            continue
        if is_last and grammar.is_phrase(words, "never_again"):
            words = (Word("never"), Word("do"), Word("that"))
        elif grammar.is_phrase(words, "edits_are_lost"):
            words = (Word("never"), Word("edit"), Word("it"))
        if words[0].plain in ("before", "unless") and not waiting and not runs and not is_last:
            waiting = words  # "Before you push, ask me" is "ask me before you push".
        elif words[0].plain in ("unless", "without", "until") and runs:
            runs[-1] = Run(runs[-1].words + words, run.mark)
        else:
            *first, last = _split(words + waiting, grammar)
            runs += [*(Run(each, ",") for each in first), Run(last, run.mark)]
            waiting = ()
    return [*runs, Run(waiting, ".")] if waiting else runs


def _with_negations_joined(sentence: list[Run], grammar: Grammar) -> list[Run]:
    """A negation before a comma must not leave the next words standing as an order."""
    runs: list[Run] = []
    is_interrupted = False
    for run in sentence:
        before = grammar.without(runs[-1].words, "filler") if runs and runs[-1].mark == "," else ()
        ending = before[:-1] if before and before[-1].plain == "to" else before
        is_open = grammar.has(ending[-1:] if ending == before else ending, "negation")
        if not is_open or ending[-1].plain == "no":
            runs.append(run)
        elif is_interrupted or grammar.opening(run.words, "filler"):  # "Never, ever, use npm"
            runs[-1] = Run(runs[-1].words + run.words, run.mark)
            is_interrupted = not grammar.without(run.words, "filler")
        else:  # "Don't, use npm" may mean either, as a heading may.
            runs[-1:] = [runs[-1]._replace(mark=":"), run]
    return runs


def _with_lists_joined(sentence: list[Run], grammar: Grammar) -> Iterator[Run]:
    """Makes "no npm, yarn or bun" one run, with "or" for each comma."""
    start = 0
    while start < len(sentence):
        end = start
        for at in range(start + 1, len(sentence)):
            words = sentence[at].words
            if sentence[at - 1].mark != "," or not _may_be_item(words, grammar):
                break
            if not {"or", "and"}.isdisjoint(plain(words)):
                end = at
                break
        if end == start or not _may_open_list(sentence[start].words, grammar):
            yield sentence[start]
            start += 1
            continue
        words = sentence[start].words
        for run in sentence[start + 1 : end + 1]:
            words += run.words if run.words[0].plain in ("or", "and") else (Word("or"), *run.words)
        yield Run(words, sentence[end].mark)
        start = end + 1


def _may_open_list(words: Words, grammar: Grammar) -> bool:
    is_complete = any(not fit.opening for fit in grammar.frames(words))  # "var is banned, const or let"
    return bool(grammar.without(words, "filler", "lead", "interjection")) and not is_complete


def _may_be_item(words: Words, grammar: Grammar) -> bool:
    is_last = words[0].plain == "or"
    words = words[words[0].plain in ("or", "and") :]
    if not words or grammar.opening(words, "starter") or grammar.has(words, "statement", "auxiliary"):
        return False
    if grammar.opening(words, "lead", "instead", "condition"):
        return False
    # "Push" is an item of "never commit, push or merge", but "use pnpm" starts an order.
    return is_last or len(words) == 1 or words[1].plain == "or" or not grammar.opening(words, "order")


def _in_english_order(words: Words) -> Words:
    if not any(word.glossed for word in words):
        return words
    # Who must not, and in which project, goes without saying.
    said = plain(words)
    if "dont" in said:
        at = said.index("dont")
        words = tuple(word for word in words[:at] if word.plain not in chinese.ADDRESSEES) + words[at:]
    return tuple(words[at] for at in chinese.english_order(plain(words)))


def _split(words: Words, grammar: Grammar) -> list[Words]:
    """Parts a run where a new clause starts without a comma."""
    said = plain(words)
    if change := _as_choice(words, grammar):
        return change
    contrasts = dict(grammar.spans(words, "instead"))
    for at, word in enumerate(said):
        if at in contrasts:
            rest = (Word("not"), *words[contrasts[at] :])
        elif at == 0:
            continue
        elif word in ("over", "than") and {"prefer", "rather"}.intersection(said[:at]):
            rest = (Word("not"), *words[at + 1 :])
        elif _starts_clause(words, at, grammar):
            rest = words[at:]
        elif word in ("because", "since") or (
            word in _CONJUNCTIONS and grammar.opening(words[at + 1 :], "starter")
        ):
            rest = words[at + (word in _CONJUNCTIONS) :]
        elif word in ("from", "by", "with", "via") and grammar.is_phrase(words[:at][-2:], "is_made"):
            return [words[:at]]
        else:
            continue
        return [words[:at], *_split(rest, grammar)] if at else [rest]
    return [words]


def _as_choice(words: Words, grammar: Grammar) -> list[Words]:
    """Reads "we moved from A to B" as "use B, not A"."""
    named = grammar.after(words, "moved_from") if words[0].plain == "we" else None
    for at, word in enumerate(named or ()):
        if named and at and word.plain in ("to", "with", "for"):
            return [(Word("use"), *named[at + 1 :]), (Word("not"), *named[:at])]
    return []


def _starts_clause(words: Words, at: int, grammar: Grammar) -> bool:
    word = words[at].plain
    if word == "but":
        return all(grammar.has(part, "auxiliary") for part in (words[:at], words[at:]))
    if word == "we":  # "In Go we return errors"
        return words[0].plain == "in"
    return word in ("not", "never") and _is_contrast(words, at, grammar)


def _is_contrast(words: Words, at: int, grammar: Grammar) -> bool:
    """Whether a negation sets one thing against another, as in "use pnpm not npm" and "tabs not spaces"."""
    before = words[:at]
    if before[-1].plain in _CONJUNCTIONS or grammar.opening(
        before[-1:], "auxiliary", "statement", "lead", "starter"
    ):
        return False
    is_pair = at <= 2 and 0 < len(words) - at - 1 <= 2 and words[at].plain == "not"
    return grammar.has(before, "use") or (is_pair and not grammar.has(before, "statement", "auxiliary"))


def _stance(words: Words, grammar: Grammar) -> tuple[Stance, Words, str]:
    """By the frame that accounts for the most words. A second negation stays in the body, which it spoils."""
    found = grammar.frames(words)
    while rest := grammar.after(words, "lead"):
        words = rest
        found += grammar.frames(words)
    for start, _ in grammar.spans(words, "place", "outside") if not found else ():  # "X is banned in src/"
        found += [fit._replace(gap=fit.gap + words[start:]) for fit in grammar.frames(words[:start])]
    if grammar.is_phrase(words, "ask"):
        return "ask", (), ""
    for role, opening, body in sorted(found, key=lambda each: len(each.gap)):
        if role in _STANCES and body and _fits(role, body):
            verb = (Word("edit"),) if role.endswith("protect") else ()
            return _STANCES[role], verb + body, " ".join(plain(opening))
    is_order = grammar.opening(words, "use", "run") and not words[0].plain.endswith("ing")
    return "want" if is_order else "none", words, ""


def _fits(role: str, body: Words) -> bool:
    is_gerund = body[0].glossed or any(word.plain.endswith("ing") for word in body[:2])
    if role == "ban_gerund":  # "stop using docker", but not "stop docker"
        return is_gerund
    if role == "ban_noun":  # "no use pnpm" lacks a comma
        return is_gerund or body[0].plain not in ("use", "run", "do", "go")
    if role == "want":  # "you should not" is not "you should"
        return not {"not", "never"}.intersection(plain(body[:2]))
    return True
