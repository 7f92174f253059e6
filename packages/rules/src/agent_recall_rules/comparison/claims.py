"""What the compiler reads a rule to claim, and whether another rule repeats or reverses that."""

from functools import lru_cache
from itertools import product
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

    @property
    def allows(self) -> bool:
        return self.stance in ("want", "permit")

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


def repeats(old: Claims, new: Claims) -> bool:
    if not (old.is_plain and new.is_plain):
        is_aligned = len(old.stated) == len(new.stated) > 0
        return is_aligned and all(map(_restates, old.stated, new.stated))
    # "pnpm only" repeats "pnpm, not npm", and the other way round.
    added = [claim for claim in new.stated if not any(_restates(known, claim) for known in old.stated)]
    is_implied = all(claim.stance == "ban" and _is_ruled_out(claim, old) for claim in added)
    return len(added) < len(new.stated) and is_implied


def _restates(first: Claim, second: Claim) -> bool:
    # A bare order, "keep answers short", is a wish as much as "always keep answers short".
    stances = {"want" if claim.stance == "none" else claim.stance for claim in (first, second)}
    return len(stances) == 1 and first.place == second.place and first.shares_subject(second)


def _is_ruled_out(claim: Claim, by: Claims) -> bool:
    return any(" ".join(claim.terms) in each.rules_out and each.place == claim.place for each in by.stated)


def reverses(old: Claims, new: Claims, vocabulary: Vocabulary) -> bool:
    """Whether the new rule contradicts the old one, and says itself whatever would be left of it."""
    reversed_claims = [
        claim
        for claim in old.stated
        if any(each.place == claim.place and _contradicts(claim, each, vocabulary) for each in new.stated)
    ]
    remaining = [
        claim
        for claim in old.stated
        if claim not in reversed_claims
        and not any(_restates(claim, each) for each in new.stated)
        and not (claim.stance == "ban" and _is_ruled_out(claim, new))
    ]
    is_comparable = new.is_plain or (
        len(old.stated) == len(new.stated) and _adds_nothing(old, new, vocabulary)
    )
    return bool(reversed_claims) and not remaining and is_comparable


def _adds_nothing(old: Claims, new: Claims, vocabulary: Vocabulary) -> bool:
    """An unknown clause that only the new rule has may confine it to a special case."""
    return all(
        any(_restates(known, claim) or _contradicts(known, claim, vocabulary) for known in old.stated)
        for claim in new.stated
    )


def _contradicts(first: Claim, second: Claim, vocabulary: Vocabulary) -> bool:
    if first.forbids != second.forbids:
        return first.shares_subject(second)
    if first.forbids:
        return False
    if " ".join(second.terms) in first.rules_out or " ".join(first.terms) in second.rules_out:
        return True
    values = _differing_values(first, second, vocabulary)
    are_numbers = bool(values) and all(map(is_number, values))
    is_wish = "permit" not in (first.stance, second.stance)
    # Two versions can both be supported, but only one is used.
    return bool(values) and is_wish and ((first.is_choice and second.is_choice) or not are_numbers)


def _differing_values(first: Claim, second: Claim, vocabulary: Vocabulary) -> tuple[str, ...]:
    """The two values of one setting, where they are all that the claims differ in."""
    if len(first.terms) != len(second.terms):
        return ()
    pairs = [pair for pair in zip(first.terms, second.terms, strict=True) if pair[0] != pair[1]]
    if len(pairs) != 1:
        return ()
    is_setting = any(values.issuperset(pairs[0]) for values in vocabulary.settings)
    return pairs[0] if is_setting or (all(map(is_number, pairs[0])) and len(first.terms) > 1) else ()


def clash(old: Claims, new: Claims, vocabulary: Vocabulary) -> bool:
    """Whether some claim may go against another in a place where both hold."""
    pairs = product(old.stated, new.stated)
    return any(_share_a_place(*pair) and _may_conflict(*pair, vocabulary) for pair in pairs)


def _may_conflict(first: Claim, second: Claim, vocabulary: Vocabulary) -> bool:
    if first.forbids and second.forbids:
        return first.stance != second.stance and first.shares_subject(second)
    if _contradicts(first, second, vocabulary):
        return True
    if not first.forbids and not second.forbids:
        rivals = first.rules_out & set(second.terms[:1]) | second.rules_out & set(first.terms[:1])
        return bool(
            (rivals and first.allows and second.allows) or _differing_values(first, second, vocabulary)
        )
    banned, allowed = (first, second) if first.forbids else (second, first)
    is_definite = bool(banned.checks) or len(banned.terms) > 1  # A lone unknown verb could be about anything.
    return is_definite and allowed.allows and allowed.terms[: len(banned.terms)] == banned.terms


def _share_a_place(first: Claim, second: Claim) -> bool:
    if not first.place or not second.place or first.place == second.place:
        return True
    return any(places.is_below(glob, second.place) for glob in first.place) or any(
        places.is_below(glob, first.place) for glob in second.place
    )


def is_number(term: str) -> bool:
    """As 12, 3.11 and v2 are."""
    return all(map(str.isdecimal, term.removeprefix("v").split(".")))
