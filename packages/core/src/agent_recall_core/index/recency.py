"""Which records are the latest, as SQL. One that a wrong clock dated in the future must not stay so."""

import time

from agent_recall_core import clock


def is_future(table: str = "records") -> str:
    """The UTC stamp decides where there is one, since it may be tomorrow already in another time zone."""
    tomorrow = clock.local_date(time.time() + clock.DAY)
    return f"""(
        CASE WHEN {table}.created LIKE '%Z'
        THEN {table}.created > '{clock.horizon()}' OR {table}.date > '{tomorrow}'
        ELSE {table}.date > '{clock.today()}' END
    )"""


def newest_first(table: str = "records") -> str:
    """For ORDER BY. Those of the future come last."""
    return f"{is_future(table)}, min({table}.date, '{clock.today()}') DESC, {table}.created DESC"


def last_date(table: str = "records") -> str:
    """An aggregate: the latest date that has come, if any has."""
    return f"coalesce(max(CASE WHEN NOT {is_future(table)} THEN {table}.date END), min({table}.date))"


def earliest_of_newest(limit: int) -> str:
    """No older record of the kind ?1 in the project ?2 is among the newest. It spares sorting them all."""
    return f"""coalesce((
        SELECT date FROM records WHERE kind = ?1 AND project = ?2 AND date <= '{clock.today()}'
        AND NOT {is_future()} ORDER BY date DESC LIMIT 1 OFFSET {limit - 1:d}
    ), '')"""
