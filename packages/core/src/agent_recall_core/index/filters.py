"""What a question to the index may filter by, and the SQL for it."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple, TypedDict

IN_FORCE = ("", "active")
"""The statuses of a record that still holds."""


class Not(NamedTuple):
    """Matches every value but this one."""

    value: str


Wanted = str | Not | Collection[str] | None
"""One value, any but one, any of several, or any at all."""


class Filters(TypedDict, total=False):
    """All that are given must hold. `room`, `origin` and `source` are known of records, not of passages."""

    path: Wanted
    id: Wanted
    kind: Wanted
    project: Wanted
    title: Wanted
    status: Wanted
    date: Wanted
    room: Wanted
    origin: Wanted
    source: Wanted
    under: str
    """How the path begins. A folder ends in a slash."""
    since: str
    until: str
    """The first and the last date."""


_RANGES = {
    "under": "{table}.path >= :under AND {table}.path < :under || char(1114111)",
    "since": "{table}.date >= :since",
    "until": "{table}.date <= :until",
}


def where(table: str, filters: Filters) -> tuple[str, dict[str, Any]]:
    """A condition on a table, and its named parameters."""
    conditions: list[str] = []
    values: dict[str, Any] = {}
    for name, wanted in filters.items():
        if name not in Filters.__annotations__:
            raise TypeError(f"The index has no filter {name!r}.")
        if wanted is None or (name in _RANGES and not wanted):
            continue
        values[name] = wanted
        if name in _RANGES:
            conditions.append(_RANGES[name].format(table=table))
        elif isinstance(wanted, Not):
            conditions.append(f"{table}.{name} != :{name}")
            values[name] = wanted.value
        elif isinstance(wanted, Collection) and not isinstance(wanted, str):
            conditions.append(f"{table}.{name} IN (SELECT value FROM json_each(:{name}))")
            values[name] = json.dumps(list(wanted))
        else:
            conditions.append(f"{table}.{name} = :{name}")
    return " AND ".join(conditions) or "1", values


def quoted(term: str) -> str:
    """A term as FTS5 takes it literally."""
    return '"{}"'.format(term.replace('"', '""'))
