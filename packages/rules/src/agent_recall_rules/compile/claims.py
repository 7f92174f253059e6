"""What a rule claims, in a form in which two rules can be compared."""

from functools import lru_cache
from typing import NamedTuple

from agent_recall_rules.compile import places
from agent_recall_rules.compile.clauses import Stance
from agent_recall_rules.compile.grammar import Grammar
from agent_recall_rules.compile.reading import Reading, Statement, read_rule
from agent_recall_rules.compile.subjects import read_subject
from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.compile.words import Words
from agent_recall_rules.guards.check import Check


class Claim(NamedTuple):
    stance: Stance
    terms: tuple[str, ...]
    """Its words in their order, without its place."""
    checks: tuple[Check, ...]
    """What would stop its subject anywhere, if that is understood."""
    place: tuple[str, ...]
    rules_out: frozenset[str] = frozenset()
    """The rivals of a chosen tool."""
    is_choice: bool = False
    """Whether it says what to use."""

    @property
    def forbids(self) -> bool:
        return self.stance in ("ban", "ask")

    def shares_subject(self, other: "Claim") -> bool:
        return self.terms == other.terms or (bool(self.checks) and self.checks == other.checks)


class Claims(NamedTuple):
    stated: list[Claim]
    is_plain: bool
    """Whether each claim holds by itself, because nothing unknown may restrict it."""


@lru_cache(maxsize=4096)
def read_claims(rule: str, vocabulary: Vocabulary) -> Claims:
    reading = read_rule(rule, vocabulary)
    shared = [glob for each in reading.statements if each.place for glob in _globs(each.place)]
    stated = [
        claim._replace(place=claim.place or tuple(shared))
        for statement in reading.statements
        if not statement.place and not (reading.sure and _is_reason(statement, reading.grammar))
        for claim in _claims(statement, reading)
    ]
    understood = [statement for statement in reading.statements if statement.is_understood]
    return Claims(stated, is_plain=bool(understood) and understood == reading.sure)


def _is_reason(statement: Statement, grammar: Grammar) -> bool:
    clause = statement.clause
    is_remark = clause.stance == "none" and grammar.opening(clause.body, "reason")
    if grammar.has(clause.body, "obligation"):
        return False
    return not statement.is_understood and bool(is_remark or clause.stance == "report")


def _claims(statement: Statement, reading: Reading) -> list[Claim]:
    clause, grammar = statement.clause, reading.grammar
    body, place = next(places.split_place(clause.body, grammar), (clause.body, None))
    if not place or "paths" not in place or not statement.is_understood:
        body, place = clause.body, None
    subject = read_subject(body, grammar) or (None if statement.banned else statement.allowed)
    claim = Claim(
        stance="want" if clause.stance == "none" and statement.is_understood else clause.stance,
        terms=_terms(body, grammar),
        checks=tuple(subject.checks if subject else ()),
        place=tuple(_globs(place)) if place else (),
        is_choice=bool(grammar.opening(body, "use")),
    )
    if not subject or not subject.names or len(subject.names) != len(subject.checks):
        return [claim]
    rivals = [
        name for each in statement.implied for name in (*each.get("command", ()), *each.get("imports", ()))
    ]
    key = grammar.vocabulary.normalizer.key
    return [
        claim._replace(terms=(key(name),), checks=(check,), rules_out=frozenset(map(key, rivals)))
        for name, check in zip(subject.names, subject.checks, strict=True)
    ]


def _terms(words: Words, grammar: Grammar) -> tuple[str, ...]:
    words = grammar.after(words, "use", "run", "call") or words
    kept = tuple(word for word in words[:-1] if word.plain not in ("any", "you")) + words[-1:]
    return tuple(grammar.key(kept).split())


def _globs(place: Check) -> list[str]:
    return place.get("paths") or place.get("text", [])
