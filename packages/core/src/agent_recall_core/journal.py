"""Journal files: their names, and their sections."""

from collections.abc import Mapping
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.index.passages import sections
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.redact import redact
from agent_recall_core.text.slug import slug

_ENTRIES_SEARCHED = 10


class Latest(NamedTuple):
    """Where a project stands, by its newest entries."""

    date: str = ""
    summary: str = ""
    next: str = ""
    blocked: str = ""


def write(memory: Memory, save_type: str, topic: str, body: str, meta: Mapping[str, object]) -> Record:
    """Add an entry, named `{date}--{saveType}--{lines}L--{slug}.md`."""
    today = clock.today()
    name = f"{today}--{save_type}--{len(body.splitlines())}L--{slug(topic)}"
    with memory.writing():
        return memory.store.create(layout.journal(memory.project), name, body, {"date": today, **meta})


def compose(parts: Mapping[str, str]) -> str:
    return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in parts.items() if text)


def section(record: Record, *headings: str) -> str:
    """The text under the last of these headings in the file, since later saves are appended."""
    found = (part.text for part in reversed(sections(record.body)) if part.heading.lower() in headings)
    return redact(next(found, ""))


def latest(store: Store, project: str) -> Latest:
    """The newest summary. The next step is from the newest entry that someone wrote on purpose."""
    found = Latest()
    for entry in store.index.newest("journal", project, _ENTRIES_SEARCHED):
        if not (record := store.storage.read(entry.path)):
            continue
        if not found.date:
            first = next((part.text for part in sections(record.body) if part.text), "")
            found = Latest(entry.date, section(record, "brief", "summary") or redact(first))
        if record.field("source") != "transcript":
            step = section(record, "next", "next step", "next steps")
            return found._replace(next=step, blocked=section(record, "blockers", "blocked"))
    return found
