"""A rule, as hooks and operations see it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.store import layout
from agent_recall_rules.guards.guard import Guard

STATUSES = ("active", "candidate", "retracted", "superseded")
SEVERITIES = ("p0", "p1")
TYPED = ("prompt", "feedback")
"""The sources of a rule that a hook took from the user's own words."""
REPORTED = ("remember", "check")
"""The sources of a rule that an agent recorded."""
INSTRUCTIONS = "instructions"
"""The source of a rule from an instruction file, such as AGENTS.md."""
IMPORTED = ("import", INSTRUCTIONS)
# For a session whose end no hook saw.
_NOTICED_DAYS = 1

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
    guard_origin: str
    """`stated` or `declined` by someone, `compiled` when the rule was saved, or read from its `words` now."""
    reviewed: str
    """Who last settled its words and guard: `user`, `agent`, or nobody."""
    is_pinned: bool
    session: str
    """For a candidate that a hook noticed: the session with which it ends."""
    replaces: Sequence[str]
    """For a candidate that waits for the user: the rules that it would end."""
    exempts: Mapping[str, Sequence[str]]
    """For a rule that is an exception: the folders in which each older rule's guard does not hold."""
    is_shared: bool = False
    """Whether the repository's `.agent-rules/` holds it."""

    def about(self, field: str) -> list[str]:
        """The entries in one field of its subject."""
        return self.subject.get(field, "").splitlines()

    @property
    def guard_summary(self) -> str:
        return self.guard.describe() if self.guard else ""

    @property
    def is_expired(self) -> bool:
        """Also if a wrong clock dated it as far ahead, or it would wait for years."""
        days = _NOTICED_DAYS if self.session else layout.CANDIDATE_DAYS
        return self.status == "candidate" and not clock.now(-days) <= self.created <= clock.now(days)

    @property
    def is_agents_record(self) -> bool:
        return self.source in REPORTED and self.reviewed != "user"

    @property
    def is_enforced(self) -> bool:
        return self.guard is not None and self.guard.action in ("deny", "ask")

    @property
    def is_from_instructions(self) -> bool:
        return self.source == INSTRUCTIONS

    @property
    def needs_showing(self) -> bool:
        """Not if the client loads its words from an instruction file, and its guard does the rest."""
        return self.is_pinned or not (self.is_from_instructions and self.is_enforced)

    @property
    def lacks_a_guard(self) -> bool:
        is_declined = self.guard_origin == "declined" or self.in_repository
        return self.status == "active" and self.guard is None and not is_declined

    @property
    def scope(self) -> str:
        return "team" if self.is_shared else "project" if self.project else "global"

    @property
    def in_repository(self) -> bool:
        """Whether its file is in the repository, and not in the store."""
        return self.is_shared and self.source == "team"

    @property
    def is_live(self) -> bool:
        return self.status == "active" or (self.status == "candidate" and not self.is_expired)


def in_force(rules: Iterable[Rule]) -> list[Rule]:
    """The rules that bind, among those of one project and the global ones."""
    active = [rule for rule in rules if rule.status == "active"]
    overridden = overridden_ids(active)
    exempt: dict[str, list[str]] = {}
    for rule in active:
        for rule_id, folders in rule.exempts.items():
            exempt.setdefault(rule_id, []).extend(folders)
    return [
        rule._replace(guard=rule.guard.outside(exempt[rule.id])) if rule.id in exempt and rule.guard else rule
        for rule in active
        if rule.id not in overridden
    ]


def overridden_ids(rules: Iterable[Rule]) -> set[str]:
    return {rule_id for rule in rules if rule.status == "active" for rule_id in rule.overrides}
