"""Decision trails: how sure the agent was, what it found, how sure it became, and how that turned out.

The numbers are the agent's own. Once three of the latest 50 trails have a prior and the outcome `confirmed`
(1), `partial` (0.5) or `rejected` (0), `calibration_note` compares the two means.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments, clock
from agent_recall_core.api import InputError, Memory, NotFoundError, Record
from agent_recall_core.index.passages import kind_of, record_id
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_layers.palace import audit, entries, forms

KIND = "decision_trail"
_DIRECTIONS = ("supports", "weakens")
_CAME_TRUE = {"confirmed": 1.0, "partial": 0.5, "rejected": 0.0}
_CALIBRATED_FROM = 3
_CALIBRATED_OVER = 50


@dataclass(frozen=True)
class Evidence:
    factor: str
    direction: str
    """`supports` or `weakens`."""
    weight: float | None = None
    """From 0 to 1."""

    def line(self) -> str:
        weight = "" if self.weight is None else f" ({self.weight:g})"
        return f"{self.direction.capitalize()}{weight}: {self.factor}"


@dataclass(frozen=True)
class Step:
    """What one call adds to a trail."""

    prior: float | None
    evidence: list[Evidence]
    posterior: float | None
    outcome: str

    def lines(self) -> list[str]:
        lines = [each.line() for each in self.evidence]
        if self.prior is not None:
            lines.insert(0, f"Prior: {self.prior:g}")
        if self.posterior is not None:
            lines.append(f"Posterior: {self.posterior:g}")
        if self.outcome:
            lines.append(f"Outcome: {self.outcome}")
        return lines


def parse(
    prior: float | None,
    evidence: Sequence[Evidence | Mapping[str, Any]] | None,
    posterior: float | None,
    outcome: str | None,
) -> Step:
    evidence = evidence or []
    given = evidence if isinstance(evidence, list | tuple) else [evidence]
    return Step(
        _share("prior", prior),
        [_evidence(each) for each in given],
        _share("posterior", posterior),
        arguments.text("outcome", outcome, required=False),
    )


def find(memory: Memory, decision_id: str) -> Record:
    for record in memory.store.holders(str(decision_id).strip()):
        if kind_of(record) == KIND and layout.project_of(record.path) == memory.project:
            return record
    raise NotFoundError(
        f"No decision trail in {memory.project} has the id {decision_id!r}. "
        "Use the decision_id that an earlier check returned, or leave it out to start a trail."
    )


def save(
    memory: Memory, decision_id: str | None, text: str, step: Step, meta: Mapping[str, object]
) -> Record:
    """Start a trail, or add to one. Its front matter keeps the first prior, and the latest of the rest."""
    store = memory.store
    listed = f"## Trail, {clock.today()}\n\n{forms.bullets(step.lines())}" if step.lines() else ""
    addition = "\n\n".join(filter(None, [text, listed]))
    fields = {"prior": step.prior, "posterior": step.posterior, "outcome": one_line(step.outcome, 80)}
    with memory.writing():
        if not decision_id:
            first = {**meta, "kind": KIND, **fields}
            return entries.add(memory, "decisions", addition, first, gist=str(meta["title"])).record
        trail = find(memory, decision_id)
        if "prior" in trail.meta:
            del fields["prior"]
        trail = entries.extend(store, trail, addition, fields)
        audit.log(store, memory.project, "trail", id=record_id(trail))
    return trail


def calibration(memory: Memory) -> str:
    """How the priors of the latest finished trails compare with their outcomes, once there are a few."""
    newest = memory.store.index.latest(_CALIBRATED_OVER, kind=KIND, project=memory.project)
    pairs = []
    for trail in memory.store.read_all(entry.path for entry in newest):
        prior, outcome = trail.number("prior"), trail.field("outcome").lower()
        if prior is not None and outcome in _CAME_TRUE:
            pairs.append((prior, _CAME_TRUE[outcome]))
    if len(pairs) < _CALIBRATED_FROM:
        return ""
    expected, actual = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
    return f"Over {len(pairs)} finished decisions, priors averaged {expected:.0%} and {actual:.0%} came true."


def _evidence(given: object) -> Evidence:
    fields = vars(given) if isinstance(given, Evidence) else given
    if not isinstance(fields, Mapping):
        raise InputError("Evidence is an object with factor, direction (supports or weakens) and weight.")
    return Evidence(
        arguments.text("evidence's factor", fields.get("factor")),
        arguments.choice("evidence's direction", fields.get("direction", ""), _DIRECTIONS),
        _share("evidence's weight", fields.get("weight")),
    )


def _share(name: str, value: object) -> float | None:
    return None if value is None else arguments.share(name, value)
