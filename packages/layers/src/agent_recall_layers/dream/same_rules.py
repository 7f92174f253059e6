"""Groups the rules that say the same. In doubt, two rules stay apart."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from agent_recall_layers.dream import similar_texts
from agent_recall_rules.comparison import wording
from agent_recall_rules.ledger import clashes
from agent_recall_rules.ledger.rule import Rule


class Group(NamedTuple):
    rules: list[Rule]
    """All repeat the first, and none opposes another."""
    nearby: list[Rule]
    """The rules that may be on the first one's subject."""

    @property
    def is_disputed(self) -> bool:
        return any(_opposes(self.rules[0], other) for other in self.nearby)


def grouped(rules: Iterable[Rule]) -> list[Group]:
    """Each rule joins the first earlier group that it repeats, or else starts its own."""
    ordered = list(rules)
    first_copies: dict[tuple[str, str], Rule] = {}
    for rule in ordered:
        first_copies.setdefault(_wording(rule), rule)
    distinct = list(first_copies.values())
    near = similar_texts.of_rules(distinct).of_each()

    members: dict[int, list[Rule]] = {}
    heads: dict[tuple[str, str], int] = {}
    for place, rule in enumerate(distinct):
        head = next((other for other in near[place] if _belongs(rule, members.get(other, []))), place)
        members.setdefault(head, []).append(rule)
        heads[_wording(rule)] = head

    groups = defaultdict(list)
    for rule in ordered:
        groups[heads[_wording(rule)]].append(rule)
    return [Group(group, [distinct[other] for other in near[head]]) for head, group in groups.items()]


def _wording(rule: Rule) -> tuple[str, str]:
    return rule.text, repr(rule.guard)


def _belongs(rule: Rule, group: list[Rule]) -> bool:
    return bool(group) and _repeats(group[0], rule) and not any(_opposes(member, rule) for member in group)


def _repeats(old: Rule, new: Rule) -> bool:
    return bool(clashes.related([old], new.text, new.guard, "same"))


def _opposes(old: Rule, new: Rule) -> bool:
    is_reversal = clashes.relation_of(old, new.text, new.guard) in ("opposite", "clash")
    return is_reversal or (_repeats(old, new) and wording.swaps_a_word(old.text, new.text))
