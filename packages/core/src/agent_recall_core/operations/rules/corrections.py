"""`correct`, and the commands that list and change rules."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.corrections import ledger, rulebook, rulefile
from agent_recall_core.corrections.rule import SEVERITIES, Rule
from agent_recall_core.corrections.traits import FAILURE_CLASSES
from agent_recall_core.errors import InputError
from agent_recall_core.guards.guard import Guard
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import one_line

WEIGHTS = {"p0": 1.0, "p1": 0.7}
_HEADINGS = {
    "created": "Rule saved",
    "confirmed": "Rule confirmed",
    "repeated": "Rule strengthened",
    "unchanged": "Rule already known",
}

GuardInput = Mapping[str, Any] | str | None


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
    """What the operation did: `created`, `confirmed`, `repeated` or `unchanged`."""
    replaced: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)
    """The words of superseded rules that hold again after this one's retraction."""
    also_in: list[str] = field(default_factory=list)
    """Other projects with the same rule."""
    evidence: list[str] = field(default_factory=list)
    history: list[str] = field(default_factory=list)

    def card(self) -> str:
        scope = self.project or "global"
        heading = f"{_HEADINGS.get(self.change, 'Rule')} ({self.status}, {self.severity}, {scope})"
        counts = (
            f"shown {self.retrieved_count}, heeded {self.heeded_count}, "
            f"prevented {self.prevented_count}, recurred {self.recurrence_count}"
        )
        offer = f"{', '.join(self.also_in)}. Make it global: agent-recall corrections promote {self.id}"
        lines = rows(
            ("Rule", one_line(self.rule, rulefile.MAX_RULE)),
            ("Guard", self.guard_summary or "none: agents are shown the rule, but no call is checked"),
            ("Problem", self.problem),
            ("Counts", counts if self.change != "created" else ""),
            ("Replaces", ", ".join(self.replaced)),
            *(("Holds again", one_line(text)) for text in self.restored),
            ("Also in", offer if self.also_in else ""),
            *(("Evidence", quote) for quote in self.evidence),
            *(("History", line) for line in self.history),
            ("Id", self.id),
            ("File", self.path),
        )
        return "\n".join([heading, *lines])


@dataclass(frozen=True)
class Corrections(Result):
    corrections: list[Correction]

    def card(self) -> str:
        lines = (f"[{row.id}] {row.status}: {one_line(row.rule)}" for row in self.corrections)
        return "\n".join(lines) or 'No rules yet. Correct your agent, or run `agent-recall correct "TEXT"`.'


def correct(
    memory: Memory,
    text: str,
    *,
    everywhere: bool = False,
    guard: GuardInput = None,
    severity: str | None = None,
    evidence: str | None = None,
) -> Correction:
    """Make an active rule for this project or `everywhere`. Its words give the default `guard`."""
    statement = ledger.Statement(
        arguments.text("rule", text, limit=rulefile.MAX_RULE),
        "user",
        evidence=arguments.text("evidence", evidence, required=False),
        guard=_parse(guard),
        everywhere=everywhere,
        severity=arguments.choice("severity", severity, SEVERITIES) if severity else "",
    )
    return describe(memory, ledger.state(memory, statement))


def corrections_list(memory: Memory, *, all: bool = False, all_projects: bool = False) -> Corrections:
    """List active rules and candidates, newest first; with `all`, those that have ended too."""
    rules = [rule for rule in reversed(rulebook.in_scope(memory, all_projects)) if all or rule.is_live]
    counts = rulebook.counts(memory.store, rules)
    return Corrections([row_of(memory, rule, counts[rule.id]) for rule in rules])


def corrections_show(memory: Memory, id: str) -> Correction:
    """Show one rule with its evidence and history."""
    rule = rulebook.find(memory, id)
    record = ledger.read(memory.store, rule)
    row = describe(memory, ledger.Outcome(rule, ""))
    return replace(row, evidence=rulefile.evidence(record), history=record.items("history"))


def corrections_confirm(
    memory: Memory, id: str, *, rule: str | None = None, guard: GuardInput = None
) -> Correction:
    """Make a candidate active, or bring back a rule that has ended, optionally reworded or with a guard."""
    text = arguments.text("rule", rule, required=False, limit=rulefile.MAX_RULE)
    return describe(memory, ledger.activate(memory, rulebook.find(memory, id), text, _parse(guard)))


def corrections_retract(memory: Memory, id: str, reason: str | None = None) -> Correction:
    """End a rule. Its file and its counts stay."""
    why = one_line(arguments.text("reason", reason, required=False), 300)
    return describe(memory, ledger.retract(memory.store, rulebook.find(memory, id), why))


def corrections_edit(
    memory: Memory,
    id: str,
    *,
    rule: str | None = None,
    guard: GuardInput = None,
    action: str | None = None,
    severity: str | None = None,
    failure_class: str | None = None,
) -> Correction:
    """Change a rule's words, guard (`"none"` removes it), guard action, severity or failure class."""
    found = rulebook.find(memory, id)
    text = arguments.text("rule", rule, required=False, limit=rulefile.MAX_RULE)
    new_guard = None if guard == "none" else _parse(guard) or _guard_after_rewording(memory, found, text)
    if action and not new_guard:
        raise InputError(f"Rule {found.id} has no guard that could {action}. Give it one with --guard.")
    meta: dict[str, object] = {
        "guard": new_guard and (new_guard.with_action(action) if action else new_guard).to_data()
    }
    if guard:
        meta["unguarded"] = guard == "none"  # Keeps a repeat of the rule from compiling one again.
    if severity:
        meta["severity"] = arguments.choice("severity", severity, SEVERITIES)
    if failure_class:
        meta["failure_class"] = arguments.choice("failure class", failure_class, FAILURE_CLASSES)
    return describe(memory, ledger.Outcome(ledger.amend(memory.store, found, meta, text=text), ""))


def corrections_promote(memory: Memory, id: str) -> Correction:
    """Make a rule global. It keeps its id and counts, and supersedes its twins in other projects."""
    return describe(memory, ledger.make_global(memory, rulebook.find(memory, id)))


def remember_rule(memory: Memory, text: str, guard: GuardInput, confirms: str | None) -> Correction:
    if confirms:
        # An agent may word a candidate, but neither rewrite a rule nor revive one that has ended.
        found = rulebook.find(memory, confirms)
        if not found.is_live:
            raise InputError(
                f"Rule {found.id} has ended, and only the user can bring it back. Nothing was saved."
            )
        is_candidate = found.status == "candidate"
        better_guard = guard if is_candidate or not found.guard else None
        return corrections_confirm(memory, found.id, rule=text if is_candidate else None, guard=better_guard)
    rule = arguments.text("rule", text, limit=rulefile.MAX_RULE)
    return describe(memory, ledger.state(memory, ledger.Statement(rule, "remember", guard=_parse(guard))))


def describe(memory: Memory, outcome: ledger.Outcome) -> Correction:
    rule = outcome.rule
    twins = ledger.twins_elsewhere(memory.store, rule) if rule.status == "active" else []
    return replace(
        row_of(memory, rule, rulebook.counts(memory.store, [rule])[rule.id]),
        change=outcome.change,
        replaced=[old.id for old in outcome.replaced],
        restored=[old.text for old in outcome.restored],
        also_in=sorted({twin.project for twin in twins}),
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
        path=memory.store.storage.locate(rule.path),
        guard_summary=rule.guard.describe() if rule.guard else "",
        problem=rule.problem,
        expired=rule.is_expired,
    )


def _guard_after_rewording(memory: Memory, rule: Rule, text: str) -> Guard | None:
    """A guard that came from the old words goes with them. One that someone wrote stays."""
    compiled = rulefile.compile_from(rule.text, memory.store)
    if text and (not rule.guard or (compiled and rule.guard.checks == compiled.checks)):
        guard = rulefile.compile_from(text, memory.store)
        return (
            guard.with_action(rule.guard.action) if guard and rule.guard and rule.guard != compiled else guard
        )
    return rule.guard


def _parse(guard: GuardInput) -> Guard | None:
    return Guard.parse(guard) if guard else None
