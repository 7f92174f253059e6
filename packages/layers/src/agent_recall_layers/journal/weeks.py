"""The weeks of a journal that are old enough for a page of their own."""

from collections import defaultdict

from agent_recall_core.index.passages import derived_id
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_layers.journal import entries, pages
from agent_recall_layers.journal.entries import JournalEntry


def due(memory: Memory, last_day: str, least: int) -> dict[str, list[JournalEntry]]:
    """The files of each week that has work left, oldest first, by the path of its page."""
    weeks: defaultdict[str, list[JournalEntry]] = defaultdict(list)
    for entry in reversed(entries.listed(memory.store, memory.project, last=last_day)):
        if (week := entries.week_of(entry.date)) and not entry.is_week:
            weeks[f"{layout.journal(memory.project)}/{week}.md"].append(entry)
    found = {}
    for path, members in weeks.items():
        page = memory.store.storage.read(path)
        is_done = page and not pages.missing(page, members) and all(entry.is_archived for entry in members)
        if not is_done and (not page.problem if page else len(members) >= least):
            found[path] = members
    return found


def new_page(path: str, day: str) -> Record:
    """The same on any machine, so that two stores merge."""
    # No `created`: that is what tells a page of `saveall`, which joins the sessions saved before it.
    return Record(path, f"# {entries.week_of(day)}", {"id": derived_id(path), "kind": "rollup", "date": day})
