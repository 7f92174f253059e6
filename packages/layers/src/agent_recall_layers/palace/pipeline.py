"""The pipeline: a project's story in phases, each with its goal, its difficulty and what it taught."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_recall_core import arguments, clock
from agent_recall_core.api import InputError, Memory, Record, Result, redact
from agent_recall_core.index.passages import record_id
from agent_recall_core.results import rows
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.palace import audit, entries, forms, paths

ENDINGS = ("closed", "abandoned", "pivoted")
LONGEST_NAME, LONGEST_PART = 80, 8192
_MAX_DETAILED = 50
_NONE_ACTIVE = "No phase is active. Open one with `agent-recall pipeline open NAME GOAL`."


@dataclass(frozen=True)
class Phase(Result):
    id: str
    order: int
    name: str
    status: str
    """`active`, `closed` or `abandoned`."""
    opened: str
    closed: str
    goal: str
    what_was_hard: str
    how_solved: str
    synthesis: str
    auto: bool
    related_journal: list[str]
    related_insights: list[str]
    path: str

    def line(self) -> str:
        span = " to ".join(stamp[:10] for stamp in (self.opened, self.closed) if stamp)
        return f"Phase {self.order}: {self.name} ({', '.join(filter(None, [self.status, span]))})"

    def card(self) -> str:
        texts = (self.goal, self.what_was_hard, self.how_solved, self.synthesis)
        return "\n".join([self.line(), *rows(*zip(forms.PHASE.labels, texts, strict=True))])


@dataclass(frozen=True)
class PhaseOpened(Result):
    phase: Phase
    closed_previous: Phase | None

    def card(self) -> str:
        return "\n\n".join(phase.card() for phase in (self.closed_previous, self.phase) if phase)


@dataclass(frozen=True)
class CurrentPhase(Result):
    phase: Phase | None

    def card(self) -> str:
        return self.phase.card() if self.phase else _NONE_ACTIVE


@dataclass(frozen=True)
class Pipeline(Result):
    project: str
    phases: list[Phase]
    detailed: int = 0
    """How many of the last phases the card tells in full."""

    def card(self) -> str:
        split = max(len(self.phases) - self.detailed, 0)
        brief = (
            f"  {phase.line()}: {one_line(phase.synthesis or phase.goal, 80)}"
            for phase in self.phases[:split]
        )
        summary = "\n".join([f"Pipeline of {self.project}: {count(len(self.phases), 'phase')}", *brief])
        return "\n\n".join([summary, *(phase.card() for phase in self.phases[split:])])


def pipeline_open(
    memory: Memory,
    phase_name: str,
    goal: str,
    close_previous_with_synthesis: str | None = None,
    auto: bool = False,
) -> PhaseOpened:
    """Open the next phase. An active one must be closed first, or here, by giving its synthesis.

    `auto` marks a phase that nobody asked for by name.
    """
    store, name = memory.store, one_line(arguments.text("phase_name", phase_name, limit=LONGEST_NAME))
    body = forms.PHASE.fill(arguments.text("goal", goal, limit=LONGEST_PART), "", "", "")
    synthesis = arguments.text("synthesis", close_previous_with_synthesis, required=False, limit=LONGEST_PART)
    with memory.writing():
        previous = _active(memory)
        if previous and not synthesis:
            raise InputError(
                f"The phase {_describe(memory, previous).name!r} is still active. Close it, "
                "or give its synthesis as close_previous_with_synthesis (--close-previous)."
            )
        closed = previous and _close(memory, previous, forms.PHASE.fill("", "", "", synthesis), "closed")
        folder = paths.pipeline(memory.project)
        order = forms.next_number(store, folder)
        meta = {"title": name, "order": order, "status": "active", "opened": clock.now(), "auto": bool(auto)}
        record = entries.add_numbered(store, folder, body, meta)
        audit.log(store, memory.project, "pipeline_open", id=record_id(record))
    return PhaseOpened(_describe(memory, record), closed)


def pipeline_close(
    memory: Memory,
    what_was_hard: str,
    how_solved: str,
    synthesis: str,
    status: str = "closed",
    related_journal: Sequence[str] = (),
    related_insights: Sequence[str] = (),
) -> Phase:
    """Close the active phase as closed, abandoned or pivoted. The `synthesis` is what to take from it."""
    ending = arguments.choice("status", status, ENDINGS)
    is_pivot = ending == "pivoted"
    story = forms.PHASE.fill(
        "",
        arguments.text("what_was_hard", what_was_hard, limit=LONGEST_PART),
        arguments.text("how_solved", how_solved, limit=LONGEST_PART),
        ("[pivot] " if is_pivot else "") + arguments.text("synthesis", synthesis, limit=LONGEST_PART),
    )
    related = {
        "related_journal": arguments.texts("related_journal", related_journal),
        "related_insights": arguments.texts("related_insights", related_insights),
    }
    if _active(memory):  # Asked twice, since taking the lock would create the store.
        with memory.writing():
            if record := _active(memory):
                return _close(memory, record, story, "closed" if is_pivot else ending, **related)
    raise InputError(_NONE_ACTIVE)


def pipeline_list(memory: Memory) -> Pipeline:
    """List the phases in order."""
    return pipeline_show(memory, 0)


def pipeline_current(memory: Memory) -> CurrentPhase:
    """Show the active phase, if there is one."""
    record = _active(memory)
    return CurrentPhase(record and _describe(memory, record))


def pipeline_show(memory: Memory, detail_last_n: int = 3) -> Pipeline:
    """Tell the project's story: a line for each early phase, and the last ones in full."""
    if not isinstance(detail_last_n, int) or not 0 <= detail_last_n <= _MAX_DETAILED:
        raise InputError(
            f"detail_last_n must be a whole number from 0 to {_MAX_DETAILED}, not {detail_last_n!r}."
        )
    return Pipeline(memory.project, [_describe(memory, record) for record in _phases(memory)], detail_last_n)


def _phases(memory: Memory) -> list[Record]:
    records = memory.store.records(paths.pipeline(memory.project))
    return sorted(records, key=lambda record: (forms.number_of(record.path), record.field("opened")))


def _active(memory: Memory) -> Record | None:
    return next((record for record in reversed(_phases(memory)) if record.field("status") == "active"), None)


def _close(memory: Memory, record: Record, story: str, status: str, **related: list[str]) -> Phase:
    record = entries.extend(memory.store, record, story, {"status": status, **related, "closed": clock.now()})
    audit.log(memory.store, memory.project, "pipeline_close", id=record_id(record), status=status)
    return _describe(memory, record)


def _describe(memory: Memory, record: Record) -> Phase:
    goal, what_was_hard, how_solved, synthesis = forms.PHASE.read(redact(wikilinks.as_typed(record.body)))
    return Phase(
        id=record_id(record),
        order=forms.number_of(record.path),
        name=record.field("title") or record.field("phase") or paths.stem(record.path),
        status=record.field("status") or "closed",
        opened=record.field("opened"),
        closed=record.field("closed"),
        goal=goal,
        what_was_hard=what_was_hard,
        how_solved=how_solved,
        synthesis=synthesis,
        auto=record.flag("auto"),
        related_journal=record.items("related_journal"),
        related_insights=record.items("related_insights"),
        path=memory.store.storage.locate(record.path),
    )
