"""What the War Room shows of every kind of memory: a list by date, one of them whole, and counts by day."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from agent_recall_core import arguments, clock
from agent_recall_core.api import Memory, NotFoundError, Passage, Record, Result, Store, redact
from agent_recall_core.index import passages
from agent_recall_core.index.filters import Filters, Not
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.palace import links
from agent_recall_rules.ledger import SESSIONS

_MOST_LINKS = 30


@dataclass(frozen=True)
class Listing(Result):
    memories: list[Passage]
    total: int
    """How many match, on all pages."""
    kinds: dict[str, int]
    """How many of each kind match, whichever kind was asked for."""

    def card(self) -> str:
        lines = (f"[{each.id}] {each.date} {each.kind}: {one_line(each.title)}" for each in self.memories)
        return "\n".join(lines) or "Nothing matches."


@dataclass(frozen=True)
class WholeMemory(Result):
    id: str
    kind: str
    project: str
    title: str
    text: str
    date: str
    status: str
    room: str
    tags: list[str]
    path: str
    problem: str
    linked: list[Passage]

    def card(self) -> str:
        return f"[{self.id}] {self.kind}, {self.project or 'global'}, {self.date}\n{self.text}"


@dataclass(frozen=True)
class ActiveDay:
    date: str
    memories: int
    sessions: int
    """Those whose briefing held a rule. No other leaves an event."""


@dataclass(frozen=True)
class Activity(Result):
    days: list[ActiveDay]
    """Oldest first, without those on which nothing happened."""

    def card(self) -> str:
        lines = (f"{day.date}  {day.memories} saved, {count(day.sessions, 'session')}" for day in self.days)
        return "\n".join(lines) or "No activity."


def browse(
    memory: Memory,
    limit: int = 50,
    *,
    skip: int = 0,
    kind: str = "",
    day: str = "",
    room: str = "",
    all_projects: bool = False,
) -> Listing:
    """List memories, newest first: all, or those of a `kind`, a `day` or a `room`."""
    index = memory.store.index
    index.refresh()
    filters = _in_view(memory, all_projects)
    filters["date"] = arguments.day("day", day) or None
    filters["under"] = f"{layout.room(memory.project, room)}/" if room else ""
    limit = arguments.positive("limit", limit)
    kinds = index.count_memories("kind", **filters)
    if kind:
        filters["kind"] = kind if kind in kinds else []
    listed = index.memories(limit, skip=max(skip, 0), **filters)
    return Listing(listed, kinds.get(kind, 0) if kind else sum(kinds.values()), kinds)


def read_memory(memory: Memory, id: str, *, with_links: bool = True) -> WholeMemory:
    """Read one memory in full, free of secrets, with those that it is linked with."""
    store = memory.store
    if not (record := _holder(store, id)):
        store.index.refresh()
        record = _holder(store, id)
    if not record:
        raise NotFoundError(f"No memory has the id {id!r}. It may have been forgotten.")
    title, text = passages.title_of(record), record.body
    if not passages.is_one_memory(record) and id != passages.record_id(record):
        section = next(section for each, section in passages.memories(record) if each == id)
        title, text = section.heading or title, section.text
    linked_paths = links.linked_paths(store, record.path) if with_links else []
    linked = (first for path in linked_paths for first in store.index.memories(1, path=path))
    return WholeMemory(
        id=id,
        kind=passages.kind_of(record),
        project=layout.project_of(record.path),
        title=redact(wikilinks.as_words(title)),
        text=redact(wikilinks.as_typed(text)).strip(),
        date=passages.date_of(record),
        status=passages.status_of(record),
        room=layout.room_of(record.path),
        tags=[redact(tag) for tag in record.items("tags")],
        path=store.storage.locate(record.path),
        problem=record.problem,
        linked=list(islice(linked, _MOST_LINKS)),
    )


def activity(memory: Memory, days: int = 371, *, all_projects: bool = False) -> Activity:
    """Count the memories saved and the sessions started on each of the last `days` days."""
    index, today = memory.store.index, clock.today()
    first = clock.local_date_of(clock.now(1 - arguments.positive("number of days", days)))
    index.refresh()
    saved = Counter(index.count_memories("date", **_in_view(memory, all_projects) | {"since": first}))
    started = Counter(
        clock.local_date_of(event.at) or clock.today()
        for event in index.events([SESSIONS], ["started"])
        if all_projects or event.project == memory.project
    )
    dates = sorted(day for day in saved | started if first <= day <= today)
    return Activity([ActiveDay(day, saved[day], started[day]) for day in dates])


def _holder(store: Store, memory_id: str) -> Record | None:
    """The file that holds a memory now, whatever the index last saw there."""
    for record in store.holders(memory_id):
        if memory_id == passages.record_id(record) or memory_id in dict(passages.memories(record)):
            return record
    return None


def _in_view(memory: Memory, all_projects: bool) -> Filters:
    """Without roll-ups and dream reports, which only speak of memories that are listed anyway."""
    return {"kind": Not("rollup"), "project": None if all_projects else [memory.project, layout.GLOBAL]}
