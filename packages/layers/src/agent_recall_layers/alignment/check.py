"""`check`: an agent says what it understood, and is told where it was corrected before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.api import Event, InputError, Memory, Query, Result
from agent_recall_core.index.passages import record_id
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_core.types.detection import PromptContext
from agent_recall_layers.alignment import decision_trails
from agent_recall_layers.journal import files
from agent_recall_layers.palace import forms
from agent_recall_rules.ledger import authority, relevance, rulebook, writer
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.ledger.rulefile import MAX_RULE
from agent_recall_rules.operations.results import Correction, describe

CONFIDENCES = ("high", "medium", "low")
_MAX_WARNINGS = 5
_MAX_DELTAS = 3


@dataclass(frozen=True)
class WatchFor:
    id: str
    pattern: str
    frequency: int
    """How often the user has said it."""
    suggestion: str


@dataclass(frozen=True)
class PastDelta:
    date: str
    goal: str
    delta: str


@dataclass(frozen=True)
class Checked(Result):
    recorded: bool
    id: str
    path: str
    project: str
    watch_for: list[WatchFor]
    similar_past_deltas: list[PastDelta]
    correction: Correction | None
    decision_id: str = ""
    """Give it to a later check to add to this decision's trail."""
    decision_trail_saved: bool = False
    calibration_note: str = ""

    def card(self) -> str:
        lines = [f"Check recorded in {self.project}: {self.path}"]
        if self.decision_id:
            lines.append(f"Decision trail {self.decision_id}. {self.calibration_note}".rstrip())
        if self.watch_for:
            lines.append("Watch for:")
            lines += [
                f"- {each.pattern} (said {each.frequency}x; {each.suggestion})" for each in self.watch_for
            ]
        for past in self.similar_past_deltas:
            lines.append(f'On {past.date}, "{past.goal}" was misread: {past.delta}')
        return "\n".join([*lines, self.correction.card()] if self.correction else lines)


def check(
    memory: Memory,
    goal: str = "",
    confidence: str = "medium",
    assumptions: Sequence[str] = (),
    *,
    human_correction: str | None = None,
    delta: str | None = None,
    prior: float | None = None,
    evidence: Sequence[decision_trails.Evidence | Mapping[str, Any]] = (),
    posterior: float | None = None,
    outcome: str | None = None,
    decision_id: str | None = None,
) -> Checked:
    """Record a goal as understood, and get past corrections to watch for.

    `human_correction` is what the human then said, and `delta` how that differs from the goal. The
    correction becomes a rule if it clearly is one, and a candidate otherwise.

    A `prior` (0 to 1), `evidence`, a `posterior` or an `outcome` (confirmed, rejected, partial or any text)
    starts a decision trail. A later check adds to it by giving its `decision_id`.
    """
    goal = arguments.text("goal", goal, required=False)
    said = arguments.text("human_correction", human_correction, required=False, limit=MAX_RULE)
    step = decision_trails.parse(prior, evidence, posterior, outcome)
    if not (goal or said or (decision_id and step.lines())):
        raise InputError(
            "Give the goal as you understand it, a human_correction, "
            "or a decision_id with its evidence, posterior or outcome."
        )
    assumed = arguments.texts("assumption", assumptions)
    meta = {"kind": "check", "title": one_line(goal or "Correction", 80)}
    meta["confidence"] = arguments.choice("confidence", confidence, CONFIDENCES)
    differs = arguments.text("delta", delta, required=False)
    body = files.compose({"Goal": goal, "Assumptions": forms.bullets(assumed), "Delta": differs})

    memory.store.index.refresh()
    if decision_id:
        decision_trails.find(memory, decision_id)
    deltas = _past_deltas(memory, goal)
    correction = _save_correction(memory, said, goal) if said else None
    if correction:  # By id: a copy of its words would outlive the rule.
        meta["correction"] = correction.id
    is_trail = bool(decision_id or step.lines())
    if is_trail:  # It takes the place of the journal entry, so that one `forget` removes the goal.
        record = decision_trails.save(memory, decision_id, body, step, meta)
    else:
        record = files.write(memory, save_type="check", topic=goal or "correction", body=body, meta=meta)
    return Checked(
        recorded=True,
        id=record_id(record),
        path=memory.store.storage.locate(record.path),
        project=memory.project,
        watch_for=_watch_for(memory, " ".join([goal, *assumed])),
        similar_past_deltas=deltas,
        correction=correction,
        decision_id=record_id(record) if is_trail else "",
        decision_trail_saved=is_trail,
        calibration_note=decision_trails.calibration(memory) if is_trail else "",
    )


def _save_correction(memory: Memory, said: str, goal: str) -> Correction:
    # The human was turning down what the agent proposed, as when rejecting a call.
    found = memory.store.plugins.first(
        "detect_corrections", prompt=said, context=PromptContext(rejected_tool=True)
    )
    clear = any(detection.clear for detection in found or ())
    evidence = f'{said} (on the goal "{goal}")' if goal else ""
    return describe(memory, authority.add(memory, writer.Statement(said, "check", clear, evidence)))


def _watch_for(memory: Memory, situation: str) -> list[WatchFor]:
    """The rules that bear on the goal, then the most important ones."""
    rules = rulebook.in_scope(memory)
    binding = in_force(rules)
    said_once = [
        rule for rule in rules if rule.is_live and rule.status == "candidate" and rule.source == "check"
    ]
    counts = rulebook.counts(memory.store, rules)
    ordered = [
        *relevance.bearing_on(binding + said_once, situation),
        *rulebook.by_importance(binding, counts),
        *said_once,
    ]
    chosen = list({rule.id: rule for rule in ordered}.values())[:_MAX_WARNINGS]
    session = memory.store.session
    shown = (rule.id for rule in chosen if rule in binding)
    memory.store.log([Event.of("shown", each, memory.project, session, occasion=session) for each in shown])
    return [
        WatchFor(rule.id, one_line(rule.text, 300), counts[rule.id]["confirmed"] + 1, _suggestion(rule))
        for rule in chosen
    ]


def _suggestion(rule: Rule) -> str:
    if rule.status == "candidate":
        return "unconfirmed, so ask if it applies"
    return f"a guard {rule.guard.describe()}" if rule.guard else "no guard checks it"


def _past_deltas(memory: Memory, goal: str) -> list[PastDelta]:
    deltas = []
    query = Query(goal, [memory.project], ["check", decision_trails.KIND], limit=20)
    for passage, _ in memory.store.index.search(keywords(goal[:1000]), query):
        record = memory.store.storage.read(passage.path)
        if record and (delta := files.section(record, "delta")):
            deltas.append(PastDelta(passage.date, passage.title, one_line(delta)))
    return deltas[:_MAX_DELTAS]
