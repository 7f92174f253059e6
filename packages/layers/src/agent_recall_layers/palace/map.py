"""`palace_map`: as much of a palace's graph as one picture can hold, whatever the palace's size."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from agent_recall_core import arguments
from agent_recall_core.memory import Memory, Store
from agent_recall_core.results import Result
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count
from agent_recall_core.text.redact import redact
from agent_recall_core.types.search import Passage
from agent_recall_layers.palace import links, paths, salience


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


def palace_map(memory: Memory, limit: int = 44) -> PalaceMap:
    """Take up to `limit` memories from the rooms in turn, with the links that lead from them.

    A link to a memory that is left out leads to its room.
    """
    store, limit = memory.store, arguments.positive("limit", limit)
    store.index.refresh()
    rooms = salience.ranked_rooms(memory)
    in_turn = chain.from_iterable(zip_longest(*(_newest(memory, room.slug, limit) for room in rooms)))
    found = ((path, first) for path in in_turn if path for first in store.index.memories(1, path=path))
    shown = dict(islice(found, limit))
    names = {room.page.path: f"room:{room.slug}" for room in rooms}
    names |= {path: listed.id for path, listed in shown.items() if not paths.is_page(path)}
    joined: dict[frozenset[str], MappedLink] = {}
    for link in sorted(_links(store, names), key=lambda link: not link.stated):
        joined.setdefault(frozenset((link.source, link.target)), link)
    return PalaceMap(
        memory.project,
        [
            MappedRoom(
                room.slug,
                redact(room.page.field("description")),
                room.salience,
                room.memories,
                [listed for path, listed in shown.items() if layout.room_of(path) == room.slug],
            )
            for room in rooms
        ],
        list(joined.values()),
    )


def _newest(memory: Memory, room: str, limit: int) -> list[str]:
    return [entry.path for entry in memory.store.index.latest(limit, project=memory.project, room=room)]


def _links(store: Store, names: dict[str, str]) -> Iterator[MappedLink]:
    for record in store.read_all(names):
        # A page's `connections` only sum up the links of its room's memories.
        fields = ("", links.EDGES) if paths.is_page(record.path) else ("", *links.FIELDS)
        for field in (field for field in fields if field != links.REFERENCED_BY):
            for path in links.targets(store, record, field):
                page = paths.page(layout.project_of(path), layout.room_of(path))
                target = names.get(path) or names.get(page)
                if target and target != names[record.path]:
                    yield MappedLink(names[record.path], target, field != links.RELATED)
