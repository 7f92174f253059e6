"""Which records are the latest, as SQL over `records r`. A wrong clock's date must not stay the latest."""

import time

from agent_recall_core import clock


def is_future() -> str:
    """The UTC stamp decides where there is one, since it may be tomorrow already in another time zone."""
    tomorrow = clock.local_date(time.time() + clock.DAY)
    return f"""(
        CASE WHEN r.created LIKE '%Z' THEN r.created > '{clock.horizon()}' OR r.date > '{tomorrow}'
        ELSE r.date > '{clock.today()}' END
    )"""


def newest_first() -> str:
    """For ORDER BY. Those of the future come last."""
    return f"{is_future()}, min(r.date, '{clock.today()}') DESC, r.created DESC"


def last_date() -> str:
    """An aggregate: the latest date that has come, if any has."""
    return f"coalesce(max(CASE WHEN NOT {is_future()} THEN r.date END), min(r.date))"


def earliest_of_newest(limit: int, condition: str) -> str:
    """No older record that meets the condition is among the newest. It spares sorting them all."""
    return f"""coalesce((
        SELECT date FROM records r WHERE {condition} AND date <= '{clock.today()}'
        AND NOT {is_future()} ORDER BY date DESC LIMIT 1 OFFSET {limit - 1:d}
    ), '')"""
