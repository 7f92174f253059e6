"""A year of activity, a column for each week."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil, sqrt
from typing import NamedTuple

from agent_recall_dashboard.filters import today
from agent_recall_layers import api as layers_api

WEEKS = 53
_LEVELS = 4


class Cell(NamedTuple):
    week: int
    weekday: int
    day: layers_api.ActiveDay
    level: int


class Calendar(NamedTuple):
    cells: list[Cell]
    months: list[tuple[int, str]]
    """The week in which each begins, and its name."""


def lay_out(days: Sequence[layers_api.ActiveDay]) -> Calendar:
    last = today()
    first = last - timedelta(days=last.weekday(), weeks=WEEKS - 1)
    known = {day.date: day for day in days}
    busiest = max((day.memories + day.sessions for day in days), default=1)
    cells, months = [], []
    for offset in range((last - first).days + 1):
        date = first + timedelta(offset)
        day = known.get(date.isoformat()) or layers_api.ActiveDay(date.isoformat(), 0, 0)
        # By the square root, so that one day of importing does not flatten the rest.
        level = ceil(_LEVELS * sqrt((day.memories + day.sessions) / busiest))
        cells.append(Cell(*divmod(offset, 7), day, level))
        if date.day == 1 and offset // 7 < WEEKS - 1:
            months.append((offset // 7, f"{date:%b}"))
    return Calendar(cells, months)
