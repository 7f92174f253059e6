"""Events are never removed, so one is taken back by another."""

from collections import Counter

TAKEN_BACK = {"prevented": "not_prevented", "recurred": "not_recurred", "overruled": "not_overruled"}
"""For each type of event that the user can correct, the type that cancels one."""


def net(events: Counter[str]) -> Counter[str]:
    """The counts by type that stand. A stop that the user overruled prevented nothing."""
    standing = events.copy()
    for name, opposite in TAKEN_BACK.items():
        standing[name] = max(events[name] - events[opposite], 0)
    standing["prevented"] = max(standing["prevented"] - standing["overruled"], 0)
    return standing
