"""How old a memory is, for the scores that fade with time."""

from datetime import date

from agent_recall_core import clock


def days_since(day: str) -> int:
    """The age of a date that `date_of` gave, and 0 if it is not on the calendar.

    A date in the future is wrong, and counts as being as old as it is far off.
    """
    try:
        return abs((date.fromisoformat(clock.today()) - date.fromisoformat(day)).days)
    except ValueError:
        return 0
