"""A rule as the operations return it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.guards.examples import show
from agent_recall_rules.ledger import rulebook, rulefile, statements, writer
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.replay import Replay, recent_history
from agent_recall_rules.team import rule_files

WEIGHTS = {"p0": 1.0, "p1": 0.7}
_HEADINGS = {
    "created": "Rule saved",
    "confirmed": "Rule confirmed",
    "repeated": "Rule strengthened",
    "unchanged": "Rule already known",
    "settled": "Rule settled",
    "edited": "Rule changed",
    "retracted": "Rule ended",
    "waiting": "Waiting for the user",
}
_PAST_CALLS_SHOWN = 5


@dataclass(frozen=True)
class Correction(Result):
    id: str
    rule: str
    status: str
    severity: str
    guard: dict[str, Any] | None
    retrieved_count: int
    heeded_count: int
    prevented_count: int
    recurrence_count: int
    proof_count: int
    """How often it was stated."""
    proof_confidence: float
    failure_class: str
    project: str
    """Empty for a global rule."""
    created: str
    path: str
    guard_summary: str
    problem: str = ""
    expired: bool = False
    change: str = ""
    """What the operation did: `created`, `confirmed`, `settled`, `edited`, `repeated`, `retracted` or
    `unchanged`; or `waiting`, for an agent's change that only the user can make."""
    replaced: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    """The words of superseded rules that hold again after this one's retraction."""
    also_in: list[str] = field(default_factory=list)
    """Other projects with the same rule."""
    evidence: list[str] = field(default_factory=list)
    history: list[str] = field(default_factory=list)
    scope: str = "project"
    """`project`, `global`, or `team` for one in the repository."""
    in_repository: bool = False
    """Whether it is a file of the team's alone, which can be muted but not edited or retracted."""
    false_stop_count: int = 0
    pinned: bool = False
    recorded_by_agent: bool = False
    would_replace: list[str] = field(default_factory=list)
    """For a candidate that waits for the user: the ids of the rules that it would end."""
    stops: list[Any] = field(default_factory=list)
    passes: list[Any] = field(default_factory=list)
    would_have_stopped: Replay | None = None
    """For a guard that was just armed: what it makes of recent history."""
    may_clash_with: list[str] = field(default_factory=list)
    """The words of rules that may say the opposite, and still hold."""
    notes: list[str] = field(default_factory=list)
    """What else the operation did, or found."""
    source: str = ""
    """Such as `prompt`, `user`, `remember`, `import`, or `instructions` for an instruction file."""

    def card(self) -> str:
        scope = "team" if self.scope == "team" else self.project or "global"
        is_over = (self.change, self.status) == ("unchanged", "retracted")
        what = "Rule had already ended" if is_over else _HEADINGS.get(self.change, "Rule")
        no_guard = (
            "none: agents are shown the rule, but nothing checks it" if self.status == "active" else "none"
        )
        heading = f"{what} ({self.status}, {self.severity}, {scope})"
        counts = (
            f"shown {self.retrieved_count}, heeded {self.heeded_count}, "
            f"prevented {self.prevented_count}, recurred {self.recurrence_count}"
        ) + (f", false stops {self.false_stop_count}" if self.false_stop_count else "")
        offer = f"{', '.join(self.also_in)}. Make it global: agent-recall corrections promote {self.id}"
        lines = rows(
            ("Rule", one_line(self.rule, rulefile.MAX_RULE)),
            ("Guard", self.guard_summary or no_guard),
            *(("Stops", show(example)) for example in self.stops),
            *(("Passes", show(example)) for example in self.passes),
            *self._past(),
            ("Problem", self.problem),
            ("Counts", counts if self.change not in ("created", "confirmed", "waiting") else ""),
            ("Pinned", "first in every briefing" if self.pinned else ""),
            ("Source", "recorded by an agent" if self.recorded_by_agent and not self.change else ""),
            ("Replaces", ", ".join(self.replaced)),
            ("Would end", ", ".join(self.would_replace)),
            *(("Holds again", one_line(text)) for text in self.restored),
            ("Also in", offer if self.also_in else ""),
            *(("Note", note) for note in self.notes),
            *(("Evidence", quote) for quote in self.evidence),
            *(("History", line) for line in self.history),
            ("Id", self.id),
            ("File", self.path),
        )
        return "\n".join([heading, *lines])

    def _past(self) -> list[tuple[str, str]]:
        past = self.would_have_stopped
        if past is None:
            return []
        if not past.calls:
            return [("Replay", "there is no recent history to try it on")]
        summary = f"it would have stopped {past.stopped_count} of {count(past.calls, 'recent call')}"
        return [("Replay", summary), *(("", call.call) for call in past.stopped)]


@dataclass(frozen=True)
class Corrections(Result):
    corrections: list[Correction]

    def card(self) -> str:
        lines = (f"[{row.id}] {row.status}: {one_line(row.rule)}" for row in self.corrections)
        return "\n".join(lines) or 'No rules yet. Correct your agent, or run `agent-recall correct "TEXT"`.'


def describe(memory: Memory, outcome: writer.Outcome, *, replay: bool = False) -> Correction:
    """With `replay`, a guard that binds is tried on recent history."""
    rule = outcome.rule
    is_active = rule.status == "active"
    twins = statements.copies_elsewhere(memory.store, rule) if is_active else []
    meta = rule_files.read(rule.path).meta if rule.in_repository else writer.read(memory.store, rule).meta
    stops, passes = (_as_list(meta.get(name)) for name in ("stops", "passes"))
    is_armed = replay and is_active and rule.guard is not None
    return replace(
        row_of(memory, rule, rulebook.counts(memory.store, [rule])[rule.id]),
        change=outcome.change,
        replaced=[old.id for old in outcome.replaced if outcome.change != "waiting"],
        restored=[old.text for old in outcome.restored],
        also_in=sorted({twin.project for twin in twins}),
        stops=stops,
        passes=passes,
        would_have_stopped=recent_history(memory, rule, _PAST_CALLS_SHOWN) if is_armed else None,
        notes=[*_notes(outcome), *_team_copies(memory, outcome)],
        may_clash_with=[other.text for other in outcome.clashes],
    )


def row_of(memory: Memory, rule: Rule, counts: Counter[str]) -> Correction:
    heeded, recurred = counts["heeded"], counts["recurred"]
    confidence = round((heeded + 1) / (heeded + recurred + 2), 3)
    return Correction(
        id=rule.id,
        rule=rule.text,
        status=rule.status,
        severity=rule.severity,
        guard=rule.guard.to_data() if rule.guard else None,
        retrieved_count=counts["shown"],
        heeded_count=heeded,
        prevented_count=counts["prevented"],
        recurrence_count=recurred,
        proof_count=counts["confirmed"] + 1,
        proof_confidence=confidence if heeded + recurred else WEIGHTS[rule.severity],
        failure_class=rule.failure_class,
        project=rule.project,
        created=rule.created,
        path=rule.path if rule.in_repository else memory.store.storage.locate(rule.path),
        guard_summary=rule.guard_summary,
        problem=rule.problem,
        expired=rule.is_expired,
        scope=rule.scope,
        source=rule.source,
        in_repository=rule.in_repository,
        false_stop_count=counts["overruled"],
        pinned=rule.is_pinned,
        recorded_by_agent=rule.is_agents_record,
        would_replace=list(rule.replaces) if rule.status == "candidate" else [],
    )


def _notes(outcome: writer.Outcome) -> list[str]:
    def named(rule: Rule) -> str:
        return f'[{rule.id}] "{one_line(rule.text, 100)}"'

    notes = list(outcome.notes)
    if outcome.change == "waiting":
        held = " and ".join(map(named, outcome.replaced))
        notes.append(
            f"Only the user can end or loosen {held}, which still holds. They will see this proposal."
        )
    notes += [f"It makes an exception to {named(rule)}." for rule in outcome.excepted]
    notes += [f"It may clash with {named(rule)}, and both hold." for rule in outcome.clashes]
    return notes


def _team_copies(memory: Memory, outcome: writer.Outcome) -> list[str]:
    """Changing or ending a rule leaves the copy that was shared as it is."""
    rule = outcome.rule
    if outcome.change not in ("edited", "retracted"):
        return []
    update = f"To update it: agent-recall corrections share {rule.id}. " if rule.status == "active" else ""
    return [
        f"The team's copy still holds. {update}To turn it off: agent-recall corrections mute {copy.id}"
        for copy in rulebook.in_scope(memory)
        if copy.in_repository and copy.status == "active" and copy.id == f"team-{rule.id}"
    ]


def _as_list(stated: object) -> list[Any]:
    return stated if isinstance(stated, list) else [stated] if stated else []


def local_time_of(stamp: str) -> str:
    """The day and minute of an ISO 8601 stamp on the user's own clock; a damaged one as it is."""
    try:
        return datetime.fromisoformat(stamp).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return stamp
