"""Compares two statements. The more a verdict sets in motion, the more evidence it needs.

One that may end or merge a rule needs claims that the compiler has read: that is `relate`. `compare` goes on
to those that only warn, or merge insights, and takes what the sentences choose and how they are worded.
"""

from typing import Literal, NamedTuple

from agent_recall_rules.comparison import candidates, claims
from agent_recall_rules.comparison.exceptions import excepted
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in
from agent_recall_rules.guards.guard import Guard

Relation = Literal["same", "opposite", "exception", "clash"]


class Verdict(NamedTuple):
    """A `Relation`, or else one of these.

    - "conflict": what the two choose and turn down cannot both hold.
    - "reworded": the new one is probably the old one in other words.
    - "doubt": they are worded against each other, which keeps them apart but is too little to warn of.
    """

    relation: Relation | Literal["conflict", "reworded", "doubt"] | None
    reason: str = ""
    sentence: str = ""
    """Of a conflict: why, and the part of the old statement that it is with."""

    @property
    def is_conflict(self) -> bool:
        return bool(self.reason)


def relate(
    old: str, old_guard: Guard | None, new: str, new_guard: Guard | None, vocabulary: Vocabulary | None = None
) -> Relation | None:
    """What the new rule is to the old one.

    - "same": it says nothing that the old one does not.
    - "opposite": it reverses or replaces all of the old one.
    - "exception": it allows in a narrower folder what the old one bans.
    - "clash": they probably conflict, but someone must decide.
    """
    if _is_retyped(old, new, new_guard):
        return "same"
    relation = _by_claims(old, old_guard, new, vocabulary or built_in())
    # "Never push" and "ask me before you push" are about one call, but only the later one can hold.
    if old_guard and new_guard and {old_guard.action, new_guard.action} == {"ask", "deny"}:
        return "opposite" if relation == "same" or old_guard.checks == new_guard.checks else relation
    return relation


def compare(
    old: str,
    new: str,
    *,
    old_guard: Guard | None = None,
    new_guard: Guard | None = None,
    close_above: float = 1,
) -> Verdict:
    """What the new statement is to the old one.

    Where nothing conflicts and their `closeness` is more than `close_above`, the wording has the last word.
    """
    from agent_recall_rules.comparison import conflicts, wording  # A hook never comes this far.

    relation = relate(old, old_guard, new, new_guard)
    reason, sentence = ("", "") if relation == "same" else conflicts.first_conflict(old, new)
    if reason or relation == "opposite":
        return Verdict(relation or "conflict", reason or "it says the opposite", sentence or old)
    if relation not in (None, "same") or wording.closeness(old, new) <= close_above:
        return Verdict(relation)
    if wording.opposed(old, new):
        return Verdict("doubt")
    return Verdict(None if wording.swaps_a_word(old, new) else "reworded")


def _by_claims(old: str, old_guard: Guard | None, new: str, vocabulary: Vocabulary) -> Relation | None:
    if not candidates.may_be_related(old, old_guard, new, vocabulary):
        return None
    earlier, later = claims.read_claims(old, vocabulary), claims.read_claims(new, vocabulary)
    if claims.repeats(earlier, later):
        from agent_recall_rules.comparison.opposites import swaps_a_value

        # The compiler passes over some words, such as "manually" and "automatically".
        return "clash" if swaps_a_value(old, new) else "same"
    if claims.reverses(earlier, later, vocabulary):
        return "opposite"
    if old_guard and excepted(old_guard, new, vocabulary):
        return "exception"
    return "clash" if claims.clash(earlier, later, vocabulary) else None


def _is_retyped(old: str, new: str, new_guard: Guard | None) -> bool:
    """A rule of several sentences may be captured again as its first alone."""
    old, new = old.strip().casefold(), new.strip().casefold()
    return old == new or (not new_guard and new.endswith((".", "!", "。")) and old.startswith(f"{new} "))
