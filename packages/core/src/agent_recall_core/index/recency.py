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


def last_date(condition: str) -> str:
    """The latest date that has come among the records that meet the condition; NULL if none has."""
    return f"(SELECT date FROM records r WHERE {condition} AND NOT {is_future()} ORDER BY date DESC LIMIT 1)"


def among_newest(limit: int, condition: str) -> str:
    """It holds for the newest records that meet the condition, and spares sorting all the others."""
    return f"""(r.date, r.created, r.path) >= (
        SELECT * FROM (
            SELECT date, created, path FROM records r WHERE {condition} AND date <= '{clock.today()}'
            AND NOT {is_future()} ORDER BY date DESC, created DESC, path DESC LIMIT 1 OFFSET {limit - 1:d}
        ) UNION ALL SELECT '', '', '' ORDER BY 1 DESC LIMIT 1
    )"""
