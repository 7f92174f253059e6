"""The graph of a palace, read from the links in its files."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from agent_recall_core import arguments, clock
from agent_recall_core.api import InputError, Memory, NotFoundError, Passage, Record, Result, Store, redact
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count
from agent_recall_layers import addresses
from agent_recall_layers.palace import audit, fanout, links, paths, rooms, salience

_REFERENCES, _SIMILAR, _CONNECTED = "references", "semantic_similar", "connected"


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


@dataclass(frozen=True)
class MappedRoom:
    slug: str
    description: str
    salience: float
    memories: int
    shown: list[Passage]
    """Its newest memories."""


@dataclass(frozen=True)
class MappedLink:
    source: str
    """The id of a memory that is shown, or `room:` and a room's slug."""
    target: str
    stated: bool
    """False for a link that we made because two memories share words."""


@dataclass(frozen=True)
class PalaceMap(Result):
    project: str
    rooms: list[MappedRoom]
    """The most salient first."""
    links: list[MappedLink]

    def card(self) -> str:
        return f"Palace of {self.project}: {count(len(self.rooms), 'room')}, {count(len(self.links), 'link')}"


def graph_read(memory: Memory) -> Graph:
    """List the links between this project's rooms and memories. A mutual link is listed once."""
    store = memory.store
    store.index.refresh()
    found: dict[tuple[str, ...], Edge] = {}
    for record in store.records(paths.palace(memory.project)):
        for _, edge in _edges(store, record):
            ends = [edge.source, edge.target]
            is_mutual = edge.type in (_SIMILAR, _CONNECTED)
            found.setdefault((edge.type, *(sorted(ends) if is_mutual else ends)), edge)
    # Two rooms that have an edge of their own need no second one to say that they are connected.
    stated = (edge for edge in found.values() if edge.type != _CONNECTED)
    implied = {(_CONNECTED, *sorted([edge.source, edge.target])) for edge in stated}
    return Graph([edge for key, edge in found.items() if key not in implied])


def graph_add_edge(
    memory: Memory, source: str, target: str, type: str = "references", weight: float = 1.0
) -> Edge:
    """Link two rooms or memories, each named as `room`, `room/topic` or by its id. `weight` is 0 to 1."""
    store = memory.store
    relation, strength = arguments.text("type", type, limit=80), arguments.share("weight", weight)
    start, end = (links.require(memory, arguments.text("link", name, limit=400)) for name in (source, target))
    if start == end:
        raise InputError("The source and the target are the same. Give two different rooms or memories.")
    with memory.writing():
        for page in filter(paths.is_page, (start, end)):
            rooms.ensure_page(store, page)
        record, link, now = store.storage.read(start), addresses.link(start, end), clock.now()
        if not record:
            raise NotFoundError(f"{source!r} has just been removed.")
        others = [edge for edge in _typed_edges(record) if (edge["to"], edge.get("type")) != (link, relation)]
        new = {"to": link, "type": relation, "weight": strength, "created": now}
        store.save(record.with_meta(**{links.EDGES: [*others, new]}))
        fanout.add_backlink(store, start, end)
        audit.log(store, memory.project, "link", source=layout.room_of(start), target=layout.room_of(end))
    return Edge(source=paths.node(start), target=paths.node(end), type=relation, weight=strength, created=now)


def graph_connected_rooms(memory: Memory, room: str) -> ConnectedRooms:
    """List the rooms that a room or any of its memories is linked with."""
    edges = graph_read(memory).edges
    name = rooms.require(memory, room)
    pairs = ({end.partition("/")[0] for end in (edge.source, edge.target)} for edge in edges)
    linked = {other for pair in pairs if name in pair for other in pair - {name}}
    return ConnectedRooms(name, sorted(linked.intersection(rooms.names(memory.store, memory.project))))


def palace_map(memory: Memory, limit: int = 44) -> PalaceMap:
    """As much of the graph as one picture holds: `limit` memories, from the rooms in turn, with their links.

    A link to a memory that is left out leads to its room.
    """
    store, limit = memory.store, arguments.positive("limit", limit)
    store.index.refresh()
    ranked = salience.ranked_rooms(memory)
    newest = (store.index.latest(limit, project=memory.project, room=room.slug) for room in ranked)
    in_turn = filter(None, chain.from_iterable(zip_longest(*newest)))
    shown = list(
        islice((first for each in in_turn for first in store.index.memories(1, path=each.path)), limit)
    )
    names = {room.page.path: f"room:{room.slug}" for room in ranked}
    names |= {each.path: each.id for each in shown if not paths.is_page(each.path)}
    mapped = [
        MappedRoom(
            slug=room.slug,
            description=redact(room.page.field("description")),
            salience=room.salience,
            memories=room.memories,
            shown=[each for each in shown if layout.room_of(each.path) == room.slug],
        )
        for room in ranked
    ]
    return PalaceMap(memory.project, mapped, _mapped_links(store, names))


def _edges(store: Store, record: Record) -> Iterator[tuple[str, Edge]]:
    """Each link that leads from a record, with the path of its target."""
    source, created = paths.node(record.path), record.field("created")
    meanings = {
        "": (_REFERENCES, 1.0),
        links.CONNECTIONS: (_CONNECTED if paths.is_page(record.path) else _REFERENCES, 1.0),
        links.RELATED: (_SIMILAR, 0.5),
    }
    for field, (relation, weight) in meanings.items():
        for target in links.targets(store, record, field):
            yield target, Edge(source, paths.node(target), relation, weight, created)
    for fields in _typed_edges(record):
        edge = Record(record.path, str(fields["to"]), fields)
        stated = edge.number("weight")
        weight = 1.0 if stated is None else stated
        for target in links.targets(store, edge):
            yield target, Edge(source, paths.node(target), edge.field("type"), weight, edge.field("created"))


def _typed_edges(record: Record) -> list[dict[str, object]]:
    listed = record.meta.get(links.EDGES)
    if not isinstance(listed, list):
        return []
    return [edge for edge in listed if isinstance(edge, dict) and "to" in edge]


def _mapped_links(store: Store, names: dict[str, str]) -> list[MappedLink]:
    """One link for each linked pair of the named files, and a stated one if there is any."""
    found = []
    for record in store.read_all(names):
        for path, edge in _edges(store, record):
            page = paths.page(layout.project_of(path), layout.room_of(path))
            source, target = names[record.path], names.get(path) or names.get(page)
            # A page's connections only sum up the links of its room's memories.
            if target and target != source and not (edge.type == _CONNECTED and paths.is_page(record.path)):
                found.append(MappedLink(source, target, stated=edge.type != _SIMILAR))
    by_pair: dict[frozenset[str], MappedLink] = {}
    for link in sorted(found, key=lambda link: not link.stated):
        by_pair.setdefault(frozenset((link.source, link.target)), link)
    return list(by_pair.values())
