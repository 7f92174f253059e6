"""Compares two statements: decisions, insights, or a rule and what is said against it.

It goes by words, and leans towards keeping apart. However much two statements overlap, they are not the
same if they differ in a negation, an antonym, a number, the order of a preference, or one word in another's
place. Choices for different purposes, such as "Postgres for orders" and "SQLite for tests", do not
conflict.
"""

from typing import Literal, NamedTuple

from agent_recall_core.text.tokens import overlap
from agent_recall_layers.comparison import wording
from agent_recall_layers.comparison.conflict import conflict
from agent_recall_layers.comparison.stance import stances
from agent_recall_rules.ledger.rule import Rule

CLOSE = 0.6
"""The closeness above which two statements are on one subject."""
_LONGEST_RULE = 500


class Verdict(NamedTuple):
    relation: Literal["same", "conflict", "doubt", "other"]
    """With "doubt" they are worded against each other: enough to keep them apart, too little to warn of."""
    reason: str = ""
    sentence: str = ""
    """Of a conflict: why, and the part of the old statement that it is with."""


def closeness(first: str, second: str) -> float:
    """From 0 to 1: how much of their subject two statements share, whatever they say of it."""
    return overlap(wording.gist(first), wording.gist(second))


def compare(old: str | Rule, new: str, *, close_above: float = CLOSE) -> Verdict:
    """What the new statement is to the old one. Both "same" and "conflict" need clear evidence."""
    text = old if isinstance(old, str) else old.text
    for earlier in stances(text):
        for later in stances(new):
            if reason := conflict(earlier, later):
                return Verdict("conflict", reason, earlier.sentence)
    if isinstance(old, Rule) and _reverses(old, new):
        return Verdict("conflict", "it says the opposite", text)
    if closeness(text, new) <= close_above:
        return Verdict("other")
    if wording.opposed(text, new):
        return Verdict("doubt")
    return Verdict("other" if wording.swaps_a_word(text, new) else "same")


def _reverses(rule: Rule, statement: str) -> bool:
    from agent_recall_rules.compile.relation import relate  # It loads the compiler.

    return relate(rule.text, rule.guard, statement[:_LONGEST_RULE], None) == "opposite"
