"""Gives a clause the words that it borrows from those before it: a pronoun's meaning, a verb or a subject."""

from collections.abc import Iterator

from agent_recall_rules.compile import asides, places
from agent_recall_rules.compile.language.clauses import Clause
from agent_recall_rules.compile.language.grammar import Grammar
from agent_recall_rules.compile.language.words import Words
from agent_recall_rules.compile.subjects import read_subject

_LONGEST_MENTION = 7
_FARTHEST_CLAUSE = 3


def completed(clause: Clause, earlier: list[Clause], grammar: Grammar) -> Clause:
    if not earlier or clause.stance in ("none", "report") or not clause.body:
        return clause
    body, before = clause.body, earlier[-1]
    if before.stance == "permit" and clause.stance == "ban" and grammar.opening(body, "condition"):
        return clause._replace(body=before.body + body, opening="never")  # "X is fine, but not with -v"
    size = grammar.opening(before.body, "edit", "read", "delete", "create")
    if clause.stance == "ban" and size and places.paths(body, grammar):  # "Edit a/, never b/"
        return clause._replace(body=before.body[:size] + body)
    for start, end in grammar.spans(body, "pronoun"):
        verb = () if grammar.key(body[:start]) == "do" else body[:start]
        if meant := _meant(verb, earlier, grammar):
            return clause._replace(body=verb + meant + body[end:])
    return clause


def _meant(verb: Words, earlier: list[Clause], grammar: Grammar) -> Words:
    """The one thing that the nearest clause with any names, if the verb can be done to it."""
    for clause in reversed(earlier[-_FARTHEST_CLAUSE:]):
        mentions = list(_mentions(verb, clause.body, grammar))
        if mentions and clause.stance in ("want", "none") and _is_order(clause.body, grammar):
            break  # What an order names is not what the rule bans.
        if mentions:
            start, end = mentions[0]
            is_topic = len(grammar.bare(clause.body[:start])) <= (clause.stance != "none")
            is_sure = is_topic or (len(mentions) == 1 and _is_spelled(clause.body[start:end], verb, grammar))
            return clause.body[start:end] if is_sure and _is_whole(clause.body[end:], grammar) else ()
        if not grammar.opening(clause.body, "statement") and clause.stance == "none":
            break  # It is about something unknown, which the pronoun may mean.
    return ()


def _is_order(words: Words, grammar: Grammar) -> bool:
    return bool(grammar.opening(words, "order", "edit")) and not words[0].plain.endswith("ing")


def _mentions(verb: Words, words: Words, grammar: Grammar) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_MENTION), start, -1)
        end = next((end for end in ends if _is_named(verb, words[start:end], grammar)), None)
        if end:
            yield start, end
        start = end or start + 1


def _is_named(verb: Words, words: Words, grammar: Grammar) -> bool:
    if not grammar.bare(words[-1:]) or grammar.has(words, "pronoun"):
        return False
    if not verb and places.paths(words, grammar):
        return True
    # The mention itself must be known, and not only the verb: "push" + "anything".
    is_thing = read_subject(verb + words, grammar) and grammar.without(words, "light")
    return bool(is_thing)


def _is_spelled(words: Words, verb: Words, grammar: Grammar) -> bool:
    """A path, or a command of several words, is named on purpose wherever it stands."""
    subject = read_subject(verb + words, grammar)
    if places.paths(words, grammar):
        return bool(verb)
    return bool(subject and any(" " in command for command in subject.commands))


def _is_whole(rest: Words, grammar: Grammar) -> bool:
    """Whether nothing after the mention belongs to it, as in "pytest without -x" or "the release notes"."""
    rest = rest[1:] if rest and rest[0].plain in ("just", "only", "already") else rest
    if not rest or rest[0].glossed or grammar.opening(rest, "auxiliary", "statement", "object"):
        return True
    if not grammar.without_motive(rest):
        return True
    return asides.is_finite_verb(rest[0], grammar) and not _is_noun(rest, grammar)


def _is_noun(words: Words, grammar: Grammar) -> bool:
    return len(words) == 1 or grammar.plays(words[1:2], "auxiliary")
