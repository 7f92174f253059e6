"""`session_end`: the journal entry, the insights, the next step and the pipeline's phases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.api import InputError, Memory, Query, Result
from agent_recall_core.index.passages import date_of, record_id
from agent_recall_core.results import rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords, overlap
from agent_recall_layers.awareness.insights import Insight, add, parse_all
from agent_recall_layers.journal import consolidation, files
from agent_recall_layers.palace import pipeline
from agent_recall_layers.palace.pipeline import Phase
from agent_recall_layers.search.similarity import similar
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import in_force

_NEAR_DUPLICATE = 0.6
_OPENING = {"phase_name": pipeline.LONGEST_NAME, "goal": pipeline.LONGEST_PART}
_CLOSING = dict.fromkeys(("what_was_hard", "how_solved", "synthesis"), pipeline.LONGEST_PART)


@dataclass(frozen=True)
class SavedInsight:
    id: str
    title: str
    path: str
    is_new: bool
    """False if it confirmed an insight that was there."""


@dataclass(frozen=True)
class SessionSaved(Result):
    id: str
    project: str
    date: str
    journal: str
    insights: list[SavedInsight]
    next: str
    blocked: str
    paths: list[str]
    """The files that were written."""
    palace: list[str] = field(default_factory=list)
    """The notes that the summary's decisions became."""
    closed_phase: Phase | None = None
    opened_phase: Phase | None = None
    corrections: int = 0
    """How many rules are in force."""
    similar: list[str] = field(default_factory=list)
    """The ids of earlier entries that say nearly the same."""

    def card(self) -> str:
        changes = (("Closed phase", self.closed_phase), ("Opened phase", self.opened_phase))
        lines = rows(
            ("Journal", self.journal),
            *(("Insight" if item.is_new else "Confirmed", item.path) for item in self.insights),
            ("Awareness", self.paths[-1] if self.insights else ""),
            *(("Palace", path) for path in self.palace),
            *((label, f"{phase.name}  {phase.path}") for label, phase in changes if phase),
            ("Corrections", self.corrections and f"{self.corrections} in force"),
            ("Blocked", one_line(self.blocked)),
            ("Next", one_line(self.next)),
            *(
                ("Similar", f"{old}; to join them: agent-recall merge {old} {self.id}")
                for old in self.similar
            ),
        )
        return "\n".join([f"Session saved in {self.project}", *lines])


def session_end(
    memory: Memory,
    summary: str,
    insights: Sequence[Insight | Mapping[str, Any] | str] = (),
    trajectory: str | None = None,
    *,
    blockers: str | None = None,
    open_phase: Mapping[str, Any] | None = None,
    close_phase: Mapping[str, Any] | None = None,
) -> SessionSaved:
    """Save a session: what happened, what was learned, and in `trajectory` the next step.

    A line of the summary that starts with "Decision:" is filed in the palace. `close_phase` has
    what_was_hard, how_solved and synthesis; `open_phase` has phase_name and goal.
    """
    parts = {
        "Brief": arguments.text("summary", summary),
        "Blockers": arguments.text("blockers", blockers, required=False),
        "Next": arguments.text("trajectory", trajectory, required=False),
    }
    learned = parse_all(insights)
    closing, opening = _closing(close_phase), _phase_texts("open_phase", open_phase, _OPENING)
    store, locate = memory.store, memory.store.storage.locate
    _check_phases(memory, closing, opening)  # Asked twice, since taking the lock would create the store.
    similar = _similar(memory, parts["Brief"])
    with memory.writing():
        _check_phases(memory, closing, opening)
        added = [add(memory, insight) for insight in learned]
        lessons = [record_id(record) for record, _ in added]
        meta = {"title": one_line(parts["Brief"], 80), "insights": lessons}
        entry = files.write(
            memory, save_type="arsave", topic=parts["Brief"], body=files.compose(parts), meta=meta
        )
        notes = [locate(note.path) for note in consolidation.consolidate(memory, entry)]
        if closing:
            closing["related_journal"].append(record_id(entry))
            closing["related_insights"] += lessons
        closed = pipeline.pipeline_close(memory, **closing) if closing else None
        opened = pipeline.pipeline_open(memory, **opening).phase if opening else None
    saved = [
        SavedInsight(record_id(each), each.field("title"), locate(each.path), new) for each, new in added
    ]
    paths = [
        locate(entry.path),
        *notes,
        *(each.path for each in (closed, opened) if each),
        *(item.path for item in saved),
        *([locate(layout.AWARENESS)] if saved else []),
    ]
    return SessionSaved(
        id=record_id(entry),
        project=memory.project,
        date=date_of(entry),
        journal=paths[0],
        insights=saved,
        next=parts["Next"],
        blocked=parts["Blockers"],
        paths=list(dict.fromkeys(paths)),
        palace=notes,
        closed_phase=closed,
        opened_phase=opened,
        corrections=len(in_force(rulebook.load(store, memory.project))),
        similar=similar,
    )


def _closing(given: Mapping[str, Any] | None) -> dict[str, Any]:
    """The arguments of `pipeline_close`, checked before anything is written."""
    related = ("related_journal", "related_insights")
    closing = _phase_texts("close_phase", given, _CLOSING, optional=("status", *related))
    if given:
        closing["status"] = arguments.choice(
            "phase's status", given.get("status") or "closed", pipeline.ENDINGS
        )
        closing |= {name: arguments.texts(name, given.get(name)) for name in related}
    return closing


def _phase_texts(
    name: str, given: object, limits: dict[str, int], optional: Sequence[str] = ()
) -> dict[str, Any]:
    if not given:
        return {}
    if not isinstance(given, Mapping) or not limits.keys() <= given.keys() <= {*limits, *optional}:
        others = f", and optionally {', '.join(optional)}" if optional else ""
        raise InputError(f"The {name} must be an object with {', '.join(limits)}{others}.")
    return {key: arguments.text(key, given[key], limit=limit) for key, limit in limits.items()}


def _check_phases(memory: Memory, closing: Mapping[str, Any], opening: Mapping[str, Any]) -> None:
    active = pipeline.pipeline_current(memory).phase if closing or opening else None
    if closing and not active:
        raise InputError("No phase is active, so none can be closed. Leave close_phase out.")
    if opening and active and not closing:
        raise InputError(f"The phase {active.name!r} is still active. Give close_phase too.")


def _similar(memory: Memory, summary: str) -> list[str]:
    wanted = keywords(summary[:1200])
    hits = similar(memory.store.index, wanted[:24], Query(summary, [memory.project], ["journal"], limit=2))
    return [hit.id for hit in hits if overlap(wanted, keywords(hit.text)) >= _NEAR_DUPLICATE]
