"""The graph of a palace, read from the links in its files."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent_recall_core import arguments, clock
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.moving import records_in
from agent_recall_core.records import Record
from agent_recall_core.results import Result
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_layers.palace import audit, fanout, links, paths, rooms

_REFERENCES = ("references", 1.0)
_SIMILAR = ("semantic_similar", 0.5)
_CONNECTED = ("connected", 1.0)


@dataclass(frozen=True)
class Edge(Result):
    source: str
    """`room`, or `room/name` for a memory."""
    target: str
    type: str
    weight: float
    created: str

    def card(self) -> str:
        return f"{self.source} -> {self.target} ({self.type})"


@dataclass(frozen=True)
class Graph(Result):
    edges: list[Edge]

    def card(self) -> str:
        return "\n".join(edge.card() for edge in self.edges) or "Nothing is linked yet."


@dataclass(frozen=True)
class ConnectedRooms(Result):
    room: str
    rooms: list[str]

    def card(self) -> str:
        return f"{self.room} is linked with {', '.join(self.rooms) or 'no other room'}."


def graph_read(memory: Memory) -> Graph:
    """List the links between this project's rooms and memories. A mutual link is listed once."""
    store = memory.store
    store.index.refresh()
    found: dict[tuple[str, ...], Edge] = {}
    for record in records_in(store, paths.palace(memory.project)):
        for edge in _edges(store, record):
            ends = [edge.source, edge.target]
            is_mutual = edge.type in (_SIMILAR[0], _CONNECTED[0])
            found.setdefault((edge.type, *(sorted(ends) if is_mutual else ends)), edge)
    # Two rooms that have an edge of their own need no second one to say that they are connected.
    stated = (edge for edge in found.values() if edge.type != _CONNECTED[0])
    implied = {(_CONNECTED[0], *sorted([edge.source, edge.target])) for edge in stated}
    return Graph([edge for key, edge in found.items() if key not in implied])


def graph_add_edge(
    memory: Memory, source: str, target: str, type: str = "references", weight: float = 1.0
) -> Edge:
    """Link two rooms or memories, each named as `room`, `room/topic` or by its id. `weight` is 0 to 1."""
    store = memory.store
    relation, strength = arguments.text("type", type, limit=80), arguments.share("weight", weight)
    start, end = require_node(memory, source), require_node(memory, target)
    if start == end:
        raise InputError("The source and the target are the same. Give two different rooms or memories.")
    with memory.writing():
        for page in filter(paths.is_page, (start, end)):
            rooms.ensure_page(store, page)
        record, link, now = store.storage.read(start), wikilinks.link(start, end), clock.now()
        if not record:
            raise NotFoundError(f"{source!r} has just been removed.")
        others = [edge for edge in _stated(record) if (edge["to"], edge.get("type")) != (link, relation)]
        new = {"to": link, "type": relation, "weight": strength, "created": now}
        store.save(record.with_meta(**{links.EDGES: [*others, new]}))
        fanout.add(store, end, links.REFERENCED_BY, start)
        fanout.connect_rooms(store, start, end)
        audit.note(store, memory.project, "link", source=layout.room_of(start), target=layout.room_of(end))
    return Edge(source=paths.node(start), target=paths.node(end), type=relation, weight=strength, created=now)


def graph_connected_rooms(memory: Memory, room: str) -> ConnectedRooms:
    """List the rooms that a room or any of its memories is linked with."""
    edges = graph_read(memory).edges
    name = rooms.require(memory, room)
    pairs = ({end.partition("/")[0] for end in (edge.source, edge.target)} for edge in edges)
    linked = {other for pair in pairs if name in pair for other in pair - {name}}
    return ConnectedRooms(name, sorted(linked.intersection(rooms.names(memory.store, memory.project))))


def require_node(memory: Memory, name: str) -> str:
    """The path of the room or memory with this name."""
    store, project = memory.store, memory.project
    wanted = arguments.text("link", name, limit=400).removeprefix("[[").removesuffix("]]")
    if not (path := links.named(store, project, wanted)):
        store.index.refresh()  # It may have been made by hand a moment ago.
        path = links.named(store, project, wanted)
    if path and wikilinks.can_link(path):
        return path
    raise NotFoundError(
        f"Nothing that can be linked is called {wanted!r}. Use the id of a memory in the palace, "
        f"`room/topic`, or one of: {', '.join(rooms.names(store, project))}."
    )


def _edges(store: Store, record: Record) -> Iterator[Edge]:
    source, created = paths.node(record.path), record.field("created")
    meanings = {
        "": _REFERENCES,
        links.CONNECTIONS: _CONNECTED if paths.is_page(record.path) else _REFERENCES,
        links.RELATED: _SIMILAR,
    }
    for field, meaning in meanings.items():
        for target in links.targets(store, record, field):
            yield Edge(source, paths.node(target), *meaning, created)
    for edge in _stated(record):
        stated = Record(record.path, str(edge["to"]), edge)
        weight = stated.number("weight")
        for target in links.targets(store, stated):
            strength = 1.0 if weight is None else weight
            yield Edge(source, paths.node(target), stated.field("type"), strength, stated.field("created"))


def _stated(record: Record) -> list[dict[str, object]]:
    listed = record.meta.get(links.EDGES)
    return (
        [edge for edge in listed if isinstance(edge, dict) and "to" in edge]
        if isinstance(listed, list)
        else []
    )
