"""Reading and searching rooms."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from agent_recall_core import arguments
from agent_recall_core.api import Event, Memory, Query, Record, Result, redact
from agent_recall_core.errors import InputError, NotFoundError, StoreError
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import date_of, record_id, title_of
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_layers.palace import entries, links, paths, rooms, salience
from agent_recall_layers.palace.room_operations import Room, Rooms, room_get, room_list
from agent_recall_layers.search.keyword import rank_by_keywords

_MAX_CANDIDATES = 2000
_SALIENCE_SHARE = 0.35
_SALIENCE_FLOOR = 0.4


@dataclass(frozen=True)
class RoomMemory:
    id: str
    topic: str
    title: str
    text: str
    date: str
    importance: str
    linked: list[str]
    """The memories that it is linked with, in either direction."""
    path: str


@dataclass(frozen=True)
class PalaceRead(Result):
    project: str
    rooms: list[Room]
    """The room that was read, or all of them if none was named."""
    room: str = ""
    topic: str = ""
    memories: list[RoomMemory] = field(default_factory=list)
    referenced_by: list[str] = field(default_factory=list)
    has_more: bool = False

    def card(self) -> str:
        if not self.room:
            return Rooms(self.project, self.rooms).card()
        blocks = [self.rooms[0].card()]
        for each in self.memories:
            heading = ", ".join(filter(None, [f"[{each.id}] {each.date}", each.topic, each.importance]))
            linked = f"\nLinked with: {', '.join(each.linked)}" if each.linked else ""
            blocks.append(f"{heading}\n{each.text}{linked}")
        if self.referenced_by:
            blocks.append(f"Referenced by: {', '.join(self.referenced_by)}")
        if self.has_more:
            blocks.append("There are older memories. Raise the limit or name a topic.")
        return "\n\n".join(blocks)


@dataclass(frozen=True)
class RoomHit:
    id: str
    room: str
    title: str
    text: str
    date: str
    salience: float
    score: float
    path: str


@dataclass(frozen=True)
class PalaceFound(Result):
    results: list[RoomHit]

    def card(self) -> str:
        lines = []
        for number, hit in enumerate(self.results, 1):
            lines.append(f"{number}. [{hit.id}] {hit.room}, {hit.date}")
            lines += [f"   {line}" for line in hit.text.splitlines() if line]
        return "\n".join(lines) or "Nothing matches."


def palace_read(
    memory: Memory, room: str | None = None, topic: str | None = None, limit: int = 50
) -> PalaceRead:
    """Read a room or one of its topics, the newest first. Without a room, list the rooms."""
    limit = arguments.positive("limit", limit)
    if not room:
        if topic:
            raise InputError("A topic lies in a room. Name the room too.")
        return PalaceRead(memory.project, room_list(memory).rooms)
    store, described = memory.store, room_get(memory, room)
    name, subject = described.slug, rooms.parse_name("topic", topic) if topic else ""
    records = list(islice(entries.current(memory, name, subject), limit + 1))
    if subject and not records:
        known = sorted(set(filter(None, map(entries.topic_of, entries.current(memory, name)))))
        accepted = f"Use one of: {', '.join(known[:40])}." if known else "Read the room without one."
        raise NotFoundError(f"The room {name} has no topic {topic!r}. {accepted}")
    if records:
        with suppress(StoreError):  # A read-only store can still be read.
            store.log([Event.of("opened", salience.subject(memory.project, name), memory.project)])
    page = store.storage.read(paths.page(memory.project, name))
    citing = links.targets(store, page, links.REFERENCED_BY) if page else ()
    return PalaceRead(
        project=memory.project,
        rooms=[described],
        room=name,
        topic=subject,
        memories=[_memory(memory, record) for record in records[:limit]],
        referenced_by=[paths.node(path) for path in citing],
        has_more=len(records) > limit,
    )


def palace_search(memory: Memory, query: str, room: str | None = None, limit: int = 10) -> PalaceFound:
    """Search the rooms, or one of them. A hit in a more salient room ranks higher."""
    query, limit = arguments.text("query", query), arguments.positive("limit", limit)
    index = memory.store.index
    index.refresh()
    only = rooms.require(memory, room) if room else ""
    weights = {each.slug: each.salience for each in salience.every_room(memory) if only in ("", each.slug)}
    kinds = list(index.group_by("kind", project=memory.project, room=only or Not("")))
    ranking = rank_by_keywords(index, Query(query, [memory.project], kinds, limit=_MAX_CANDIDATES))
    matches = [(passage, score) for passage, score in ranking.hits if layout.room_of(passage.path) in weights]
    hits = []
    for passage, score in matches:
        name = layout.room_of(passage.path)
        relevance, weight = score / matches[0][1], max(_SALIENCE_FLOOR, weights[name])
        hit = RoomHit(
            id=passage.id,
            room=name,
            title=passage.title,
            text=passage.text,
            date=passage.date,
            salience=weights[name],
            score=round((1 - _SALIENCE_SHARE) * relevance + _SALIENCE_SHARE * weight, 4),
            path=memory.store.storage.locate(passage.path),
        )
        hits.append(hit)
    return PalaceFound(sorted(hits, key=lambda hit: (-hit.score, -hit.salience))[:limit])


def _memory(memory: Memory, record: Record) -> RoomMemory:
    return RoomMemory(
        id=record_id(record),
        topic=entries.topic_of(record),
        title=redact(title_of(record)),
        text=redact(wikilinks.as_typed(record.body)),
        date=date_of(record),
        importance=record.field("importance"),
        linked=[paths.node(path) for path in links.linked_paths(memory.store, record.path)],
        path=memory.store.storage.locate(record.path),
    )
