"""Groups rules that say the same. Doubt keeps them apart."""

from collections.abc import Iterable

from agent_recall_core.corrections import ledger
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.text import polarity


def grouped(rules: Iterable[Rule]) -> list[list[Rule]]:
    """In the order given. All in a group repeat its first, and none opposes another."""
    groups: list[list[Rule]] = []
    for rule in rules:
        homes = (
            group
            for group in groups
            if repeats(group[0], rule) and not any(opposes(member, rule) for member in group)
        )
        if home := next(homes, None):
            home.append(rule)
        else:
            groups.append([rule])
    return groups


def repeats(old: Rule, new: Rule) -> bool:
    # Comparing the wording is slow, and most pairs are about different things.
    return _share_a_subject(old, new) and bool(ledger.related([old], new.text, new.guard, "same"))


def opposes(old: Rule, new: Rule) -> bool:
    is_reversal = bool(ledger.related([old], new.text, new.guard, "opposite"))
    return is_reversal or (repeats(old, new) and polarity.are_rivals(old.text, new.text))


def _share_a_subject(old: Rule, new: Rule) -> bool:
    return old.text == new.text or not set(old.keywords).isdisjoint(new.keywords)
