"""A rule, as hooks and operations see it."""

from collections.abc import Iterable, Mapping, Sequence

from agent_recall_core import clock
from agent_recall_core.guards.guard import Guard
from agent_recall_core.quick_typing import NamedTuple

STATUSES = ("active", "candidate", "retracted", "superseded")
SEVERITIES = ("p0", "p1")
CANDIDATE_DAYS = 30

Subject = Mapping[str, str]
"""What a rule is about. Each field has an entry to a line, which every hook loads faster than a list.

`terms` are its own, of which it is for the `wanted` and against the `banned`; `verbs` are what is done to
them. `rivals` do the job of what it wants, and `names` are no everyday words. `asks` and `hints` are words of
prompts that lead to it. `runs`, `files`, `imports`, `code` and `tools` are the calls on it.
"""


class Rule(NamedTuple):
    id: str
    text: str
    status: str
    severity: str
    guard: Guard | None
    path: str
    project: str
    created: str
    source: str
    failure_class: str
    said: str
    """The user's own words, if the rule was reworded."""
    keywords: Sequence[str]
    subject: Subject
    overrides: Sequence[str]
    """Global rules that do not hold in this project, because this one says the opposite."""
    carried: Mapping[str, int]
    """Counts by event type that the rule came with when it was imported."""
    problem: str

    def about(self, field: str) -> list[str]:
        """The entries in one field of its subject."""
        return self.subject.get(field, "").splitlines()

    @property
    def is_expired(self) -> bool:
        """Also if a wrong clock dated it as far ahead, or it would wait for years."""
        return self.status == "candidate" and not (
            clock.now(-CANDIDATE_DAYS) <= self.created <= clock.now(CANDIDATE_DAYS)
        )

    @property
    def is_live(self) -> bool:
        return self.status == "active" or (self.status == "candidate" and not self.is_expired)


def in_force(rules: Iterable[Rule]) -> list[Rule]:
    """The rules that bind, among those of one project and the global ones."""
    active = [rule for rule in rules if rule.status == "active"]
    overridden = overridden_ids(active)
    return [rule for rule in active if rule.id not in overridden]


def overridden_ids(rules: Iterable[Rule]) -> set[str]:
    return {rule_id for rule in rules if rule.status == "active" for rule_id in rule.overrides}
