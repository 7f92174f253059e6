"""The operations on whole rooms, on the project's identity, and on the audit log."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import InputError, Memory, Record, Result, redact
from agent_recall_core.results import rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.palace import audit, fanout, links, rooms, salience
from agent_recall_rules import content_hash


@dataclass(frozen=True)
class Room(Result):
    slug: str
    name: str
    description: str
    tags: list[str]
    memories: int
    salience: float
    access_count: int
    updated: str
    connections: list[str]
    pinned: bool
    keystone: bool
    path: str

    def card(self) -> str:
        lines = rows(
            ("About", self.description),
            ("Memories", str(self.memories)),
            ("Salience", f"{self.salience:.2f}"),
            ("Linked with", ", ".join(self.connections)),
            ("Folder", self.path),
        )
        return "\n".join([f"Room {self.name}", *lines])


@dataclass(frozen=True)
class Rooms(Result):
    project: str
    rooms: list[Room]

    def card(self) -> str:
        width = max(len(room.slug) for room in self.rooms)
        lines = [
            f"  {room.slug:<{width}}  {room.salience:>8.2f}  {room.memories:>8}  "
            + one_line(room.description, 70)
            for room in self.rooms
        ]
        heading = f"Palace of {self.project}: {count(len(self.rooms), 'room')}"
        return "\n".join([heading, f"  {'Room':<{width}}  Salience  Memories", *map(str.rstrip, lines)])


@dataclass(frozen=True)
class Identity(Result):
    project: str
    text: str
    path: str
    version: str

    def card(self) -> str:
        return self.text or f"{self.project} has no identity yet. Give one to `agent-recall palace identity`."


@dataclass(frozen=True)
class AuditLog(Result):
    entries: list[str]

    def card(self) -> str:
        return "\n".join(self.entries) or "Nothing has happened in this palace yet."


def palace_init(memory: Memory) -> Rooms:
    """Make the pages of the six default rooms, where they are missing."""
    rooms.ensure_defaults(memory)
    return room_list(memory)


def room_list(memory: Memory) -> Rooms:
    """List the default and the custom rooms: the most salient first, the empty ones last."""
    memory.store.index.refresh()
    ranked = {room.slug: room for room in salience.every_room(memory)}
    for slug in rooms.DEFAULTS:
        if slug not in ranked:
            ranked[slug] = salience.measure(memory, memory.project, slug, files=0, updated="")
    listed = sorted(ranked.values(), key=lambda room: not room.memories)
    return Rooms(memory.project, [_describe(memory, room) for room in listed])


def room_get(memory: Memory, slug: str) -> Room:
    """Describe one room."""
    listed = {room.slug: room for room in room_list(memory).rooms}
    return listed[rooms.require(memory, slug)]


def room_exists(memory: Memory, slug: str) -> bool:
    """Say whether there is a room of this name. The default rooms always exist."""
    memory.store.index.refresh()
    return bool(rooms.find(memory.store, memory.project, arguments.text("room", slug, required=False)))


def room_create(
    memory: Memory, slug: str, name: str | None = None, description: str = "", tags: Sequence[str] = ()
) -> Room:
    """Make a room. One that exists keeps its memories, and takes what is given here."""
    room = rooms.parse_name("room", slug)
    fields = {
        "name": one_line(arguments.text("name", name, required=False), 80) or None,
        "description": arguments.text("description", description, required=False, limit=1000) or None,
        "tags": arguments.texts("tag", tags) or None,
    }
    with memory.writing():
        room = rooms.find(memory.store, memory.project, room) or room
        rooms.describe(memory, room, **fields)
        audit.log(memory.store, memory.project, "create_room", room=room)
    return room_get(memory, room)


def room_update(
    memory: Memory,
    slug: str,
    *,
    importance: str | None = None,
    urgency: str | None = None,
    pinned: bool | None = None,
    keystone: bool | None = None,
) -> Room:
    """Set what a room's salience rests on. A pinned room has salience 1, a keystone at least 0.3."""
    if not all(isinstance(switch, bool | None) for switch in (pinned, keystone)):
        raise InputError("pinned and keystone must each be true or false.")
    fields = {
        "importance": importance and arguments.choice("importance", importance, list(salience.IMPORTANCE)),
        "urgency": urgency and arguments.choice("urgency", urgency, list(salience.URGENCY)),
        "pinned": pinned,
        "keystone": keystone,
    }
    memory.store.index.refresh()
    room = rooms.require(memory, slug)
    if any(value is not None for value in fields.values()):
        with memory.writing():
            rooms.describe(memory, room, **fields)
            audit.log(memory.store, memory.project, "update_room", room=room)
    return room_get(memory, room)


def palace_identity(memory: Memory, text: str | None = None, *, version: str | None = None) -> Identity:
    """Read what the project is, or replace that with `text`. Every briefing and walk starts with it.

    With the `version` that you read, a text that has changed since is not replaced.
    """
    store = memory.store
    if text is not None:
        stated = arguments.text("identity", text)
        with memory.writing():
            path = layout.identity(memory.project)
            old = store.storage.read(path) or Record(path, "", {})
            content_hash.require(version, old.body, name="identity", now=redact(old.body), yours=stated)
            body, _ = fanout.qualify(store, path, stated)
            store.save(old._replace(body=body))
            audit.log(store, memory.project, "identity")
    path = layout.identity(memory.project)
    record = store.storage.read(path) or Record(path, "", {})
    return Identity(
        memory.project, redact(record.body), store.storage.locate(path), content_hash.of(record.body)
    )


def palace_log(memory: Memory, limit: int = 20) -> AuditLog:
    """Show the latest changes to the palace, the oldest first."""
    return AuditLog(audit.lines(memory.store, memory.project)[-arguments.positive("limit", limit) :])


def _describe(memory: Memory, room: salience.RankedRoom) -> Room:
    page = room.page
    connected = links.targets(memory.store, page, links.CONNECTIONS)
    return Room(
        slug=room.slug,
        name=page.field("name") or room.slug,
        description=redact(page.field("description")) or rooms.DEFAULTS.get(room.slug, ""),
        tags=page.items("tags"),
        memories=room.memories,
        salience=room.salience if room.memories else 0.0,
        access_count=room.accesses,
        updated=room.updated,
        connections=sorted(filter(None, map(layout.room_of, connected))),
        pinned=page.flag("pinned"),
        keystone=page.flag("keystone"),
        path=memory.store.storage.locate(layout.room(memory.project, room.slug)),
    )
