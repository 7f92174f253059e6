"""How much a room matters now. The briefing loads this, so it stays light.

Salience is a weighted sum of recency, how often the room was read, its links, and the urgency and
importance of its latest write. Recency fades by a daily rate that depends on the room. A pinned room has 1,
and a keystone has a floor.
"""

from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.index.filters import Not
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record
from agent_recall_layers.ages import days_since
from agent_recall_layers.palace import paths

IMPORTANCE = {"high": 1.0, "medium": 0.6, "low": 0.3}
URGENCY = {"today": 1.0, "this-week": 0.7, "eventual": 0.3, "none": 0.0}
_DAILY_RETENTION = {
    "goals": 0.99,
    "architecture": 0.98,
    "decisions": 0.97,
    "knowledge": 0.97,
    "blockers": 0.9,
}
_GENERAL_RETENTION = 0.95
_KEYSTONE_FLOOR = 0.3


class RankedRoom(NamedTuple):
    slug: str
    memories: int
    salience: float
    updated: str
    idle_days: int
    """Since it was last written or opened."""
    accesses: int
    page: Record
    """Empty if the room has none."""


def subject(project: str, room: str) -> str:
    """What a room's events are about."""
    return f"room:{project}/{room}"


def ranked_rooms(memory: Memory) -> list[RankedRoom]:
    """The rooms that hold memories, the most salient first."""
    return [room for room in every_room(memory) if room.memories]


def every_room(memory: Memory) -> list[RankedRoom]:
    """The rooms that have a file, the most salient first."""
    groups = memory.store.index.group_by("room", project=memory.project, room=Not(""))
    rooms = [
        measure(memory, memory.project, room, files=size, updated=last)
        for room, (size, last) in groups.items()
    ]
    return sorted(rooms, key=lambda room: (-room.salience, -room.memories, room.slug))


def of_room(memory: Memory, project: str, room: str) -> float:
    """One room's salience, at a cost that does not grow with what it holds."""
    newest = memory.store.index.latest(1, project=project, room=room, until=clock.today())
    return measure(memory, project, room, files=0, updated=newest[0].date if newest else "").salience


def measure(memory: Memory, project: str, room: str, files: int, updated: str) -> RankedRoom:
    """`files` is how many the room has, and `updated` the date of the newest."""
    path, index = paths.page(project, room), memory.store.index
    page = memory.store.storage.read(path)
    memories = max(files - bool(page and not page.body), 0)
    about = subject(project, room)
    accesses = index.counts([about])[about]["opened"]
    opened = index.last_event_at(about)
    idle_days = min((days_since(day) for day in (updated, opened[:10]) if day), default=0)
    page = page or Record(path, "", {})
    return RankedRoom(
        room, memories, _salience(room, page, idle_days, accesses), updated, idle_days, accesses, page
    )


def _salience(room: str, page: Record, idle_days: int, accesses: int) -> float:
    if page.flag("pinned"):
        return 1.0
    edges = sum(len(page.items(field)) for field in ("connections", "referenced_by", "edges"))
    score = (
        0.30 * max(0.05, _DAILY_RETENTION.get(room, _GENERAL_RETENTION) ** idle_days)
        + 0.25 * min(1, accesses / 20)
        + 0.20 * min(1, edges / 10)
        + 0.15 * URGENCY.get(page.field("urgency"), 0.0)
        + 0.10 * IMPORTANCE.get(page.field("importance"), IMPORTANCE["medium"])
    )
    return round(max(score, _KEYSTONE_FLOOR if page.flag("keystone") else 0), 3)
