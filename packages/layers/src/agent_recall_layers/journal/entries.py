"""Lists the files of a project's journal, from the index."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from agent_recall_core import clock
from agent_recall_core.api import InputError, Memory, NotFoundError, Record, Store
from agent_recall_core.text.lines import one_line
from agent_recall_layers.journal.files import journal_folder

WEEK = re.compile(r"\d{4}-W(?:0[1-9]|[1-4]\d|5[0-3])")


@dataclass(frozen=True)
class JournalEntry:
    id: str
    date: str
    kind: str
    title: str
    path: str
    """Where a person finds it."""
    file: str
    """The same place, from the store's root."""

    @property
    def is_archived(self) -> bool:
        return "/journal/archive/" in self.file

    @property
    def is_week(self) -> bool:
        return bool(WEEK.fullmatch(self.file.rpartition("/")[2].removesuffix(".md")))

    def line(self) -> str:
        return f"  {self.date}  {self.id}  {self.kind:<7}  {one_line(self.title, 80)}"


def listed(store: Store, project: str, first: str = "", last: str = "9") -> list[JournalEntry]:
    """The files dated from `first` to `last`, archived ones too, newest first."""
    found = store.index.latest(under=f"{journal_folder(project)}/", since=first, until=last)
    return [
        JournalEntry(each.id, each.date, each.kind, each.title, store.storage.locate(each.path), each.path)
        for each in found
    ]


def read(store: Store, entries: list[JournalEntry]) -> list[tuple[JournalEntry, Record]]:
    return [(entry, record) for entry in entries if (record := store.storage.read(entry.file))]


def find(memory: Memory, name: str) -> Record:
    """The file that an id, a file name or a path stands for."""
    store, name = memory.store, str(name).strip()
    holders = store.index.paths_of(name)
    matches = [
        entry
        for entry in listed(store, memory.project)
        if entry.file in holders
        or name in (entry.id, entry.path, entry.file)
        or entry.file.endswith((f"/{name}", f"/{name}.md"))
    ]
    if len(matches) > 1:
        raise InputError(f"Several journal files answer to {name!r}. Give the whole path of one.")
    if not matches or not (record := store.storage.read(matches[0].file)):
        raise NotFoundError(
            f"The journal of {memory.project} has no entry {name!r}. "
            "Give an id or a file name; `agent-recall list` shows them."
        )
    return record


def days_ago(days: int) -> str:
    today = date.fromisoformat(clock.today())
    return (today - timedelta(days=min(days, (today - date.min).days))).isoformat()


def week_of(day: str) -> str:
    """The ISO week, as in 2026-W03; none for a date in a file name that no calendar has."""
    try:
        year, week, _ = date.fromisoformat(day).isocalendar()
    except ValueError:
        return ""
    return f"{year}-W{week:02d}"
