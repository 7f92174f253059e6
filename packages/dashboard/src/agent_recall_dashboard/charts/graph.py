"""A palace as two facing arcs: each room heads its memories, and the links cross the middle.

Unlike a force layout it keeps every label level and apart, and it looks the same each time.
"""

from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from agent_recall_core import api
from agent_recall_dashboard.filters import shorten, to_date
from agent_recall_layers import api as layers_api

_WIDTH, _ROW, _MARGIN = 1040, 27, 14
_REACH, _BULGE = 105, 60
_LABEL_COLUMNS = 45
_NARROW_WIDTH, _NARROW_MARGIN, _NARROW_COLUMNS = 340, 62, 34
_HUES = 6


class Node(NamedTuple):
    key: str
    title: str
    room: str
    is_room: bool
    hue: int
    y: float
    x: float = _NARROW_MARGIN
    side: int = 1
    """-1 on the left, 1 on the right."""
    columns: int = _LABEL_COLUMNS

    @property
    def label(self) -> str:
        """SVG does not cut a text by itself, and a Chinese character is twice as wide as a Latin one."""
        columns = 0.0
        for place, char in enumerate(self.title):
            columns += 2 if east_asian_width(char) in "WF" else 1.4 if char.isupper() else 1
            if columns > self.columns:
                return self.title[: place - 1].rstrip() + "…"
        return self.title


class Line(NamedTuple):
    source: str
    target: str
    kind: str
    """`holds` from a room to its memory, else `stated` or `similar`."""
    hue: int
    path: str


class Graph(NamedTuple):
    width: int
    height: float
    nodes: list[Node]
    lines: list[Line]


def lay_out(palace: layers_api.PalaceMap) -> Graph:
    rows = {-1: 0.0, 1: 0.0}
    places = []
    for room in palace.rooms:
        side = min(rows, key=lambda side: rows[side])
        places.append((side, rows[side]))
        rows[side] += len(room.shown) + 1.7
    height = round(max(rows.values()) * _ROW + 2 * _MARGIN)
    groups = []
    for number, (room, (side, first_row)) in enumerate(zip(palace.rooms, places, strict=True)):
        top = height / 2 + (first_row + 0.85 - rows[side] / 2) * _ROW
        column = _column(room, number, top)
        groups.append([node._replace(x=_on_arc(side, node.y, height), side=side) for node in column])
    return Graph(_WIDTH, height, *_joined(groups, palace, reach=190))


def lay_out_narrow(palace: layers_api.PalaceMap) -> Graph:
    """For a phone: one column, with the links in its margin."""
    groups, top = [], float(_MARGIN)
    for number, room in enumerate(palace.rooms):
        groups.append([node._replace(columns=_NARROW_COLUMNS) for node in _column(room, number, top)])
        top += (len(groups[-1]) + 0.5) * _ROW
    return Graph(_NARROW_WIDTH, round(top - _ROW), *_joined(groups, palace, reach=78))


def _column(room: layers_api.MappedRoom, number: int, top: float) -> list[Node]:
    """The room and its memories, one below the other."""
    named = [(f"room:{room.slug}", room.slug), *((memory.id, _name(memory)) for memory in room.shown)]
    return [
        Node(key, title, room.slug, is_room=not row, hue=number % _HUES, y=round(top + row * _ROW, 1))
        for row, (key, title) in enumerate(named)
    ]


def _joined(
    groups: list[list[Node]], palace: layers_api.PalaceMap, reach: int
) -> tuple[list[Node], list[Line]]:
    lines = [
        Line(group[0].key, node.key, "holds", node.hue, f"M{above.x} {above.y}L{node.x} {node.y}")
        for group in groups
        for above, node in pairwise(group)
    ]
    nodes = [node for group in groups for node in group]
    by_key = {node.key: node for node in nodes}
    lines += [_link(by_key[link.source], by_key[link.target], link.stated, reach) for link in palace.links]
    return nodes, lines


def _name(memory: api.Passage) -> str:
    """The entries of a log are headed by their date, which says nothing here."""
    return shorten(memory.text, 200) if to_date(memory.title[:10]) else memory.title


def _on_arc(side: int, y: float, height: float) -> float:
    bulge = min(_BULGE, height / 9) * (1 - (2 * y / height - 1) ** 2)
    return round(_WIDTH / 2 + side * (_REACH + bulge), 1)


def _link(start: Node, end: Node, stated: bool, reach: int) -> Line:
    """Near neighbours are joined by a short loop, and distant ones by way of the middle."""
    pull = min(25 + abs(start.y - end.y) * reach / 380, reach) if start.side == end.side else 150
    controls = " ".join(f"{round(node.x - node.side * pull, 1)} {node.y}" for node in (start, end))
    path = f"M{start.x} {start.y}C{controls} {end.x} {end.y}"
    return Line(start.key, end.key, "stated" if stated else "similar", start.hue, path)
