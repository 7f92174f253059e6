"""`session_end`: the journal entry, the insights and the next step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments, journal
from agent_recall_core.index.passages import record_id
from agent_recall_core.insights import Insight, add, parse
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line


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
    journal: str
    insights: list[SavedInsight]
    next: str
    paths: list[str]
    """Every file that was written."""

    def card(self) -> str:
        insights = (("Insight" if item.is_new else "Confirmed", item.path) for item in self.insights)
        awareness = self.paths[-1] if self.insights else ""
        lines = rows(
            ("Journal", self.journal), *insights, ("Awareness", awareness), ("Next", one_line(self.next))
        )
        return "\n".join([f"Session saved in {self.project}", *lines])


def session_end(
    memory: Memory,
    summary: str,
    insights: Sequence[Insight | Mapping[str, Any] | str] = (),
    trajectory: str | None = None,
    *,
    blockers: str | None = None,
) -> SessionSaved:
    """Save a session: what happened, what was learned, and in `trajectory` the next step."""
    parts = {
        "Brief": arguments.text("summary", summary),
        "Blockers": arguments.text("blockers", blockers, required=False),
        "Next": arguments.text("trajectory", trajectory, required=False),
    }
    given = [insights] if isinstance(insights, str | Mapping | Insight) else insights or ()
    learned = [parse(insight) for insight in given]

    locate = memory.store.storage.locate
    meta = {"title": one_line(parts["Brief"], 80)}
    entry = journal.write(memory, "arsave", parts["Brief"], journal.compose(parts), meta)
    saved = [
        SavedInsight(record_id(record), record.field("title"), locate(record.path), is_new)
        for record, is_new in (add(memory, insight) for insight in learned)
    ]
    paths = [
        locate(entry.path),
        *(item.path for item in saved),
        *([locate(layout.AWARENESS)] if saved else []),
    ]
    return SessionSaved(
        record_id(entry), memory.project, paths[0], saved, parts["Next"], list(dict.fromkeys(paths))
    )
