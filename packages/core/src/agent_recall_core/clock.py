"""Timestamps as the store writes them. Built on `time`, which a hook has loaded anyway."""

import time

DAY = 86_400
_DRIFT = 60 / DAY


def now(offset_days: float = 0) -> str:
    """The UTC time in ISO 8601, with milliseconds. Such stamps sort as text."""
    return stamp(time.time() + offset_days * DAY)


def stamp(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment)) + f".{int(moment % 1 * 1000):03d}Z"


def today() -> str:
    """The date on the user's own calendar."""
    return time.strftime("%Y-%m-%d")


def horizon() -> str:
    """The latest stamp that a clock which is about right can have written."""
    return now(_DRIFT)


def is_future(stamp: str) -> bool:
    """Whether a UTC stamp, or else a date, has yet to come. Such a one is wrong, and not the latest."""
    return stamp > horizon() if stamp.endswith("Z") else stamp[:10] > today()


def local_date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def local_date_of(stamp: str) -> str:
    """The date of an ISO 8601 stamp on the user's own calendar; empty for a damaged one."""
    from datetime import datetime

    try:
        return local_date(datetime.fromisoformat(stamp).timestamp())
    except (ValueError, OverflowError, OSError):
        return ""
