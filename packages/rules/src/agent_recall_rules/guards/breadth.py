"""Compares guards by what they stop, as far as their keys prove it."""

from collections.abc import Mapping
from typing import Any

from agent_recall_rules.guards.globs import excluded, included
from agent_recall_rules.guards.guard import STRICTEST_FIRST, Guard

# Without one of these keys, a check stops more.
_NARROWING = {"unless", "requires", "branch", "within", "changed", "without_running", "without_changing"}
# Each entry of these excuses a call.
_EXCUSING = {"unless", "without_running", "without_changing"}
_GLOBS = {"paths", "within", "changed"}


def covers(new: Guard, old: Guard) -> bool:
    """Whether the new guard surely stops all that the old one does, and as strictly."""
    if STRICTEST_FIRST.index(new.action) > STRICTEST_FIRST.index(old.action):
        return False
    return all(any(_check_covers(wider, check) for wider in new.checks) for check in old.checks)


def union(old: Guard, new: Guard) -> Guard:
    """Stops what either does, with the old one's action."""
    kept = [check for check in old.checks if not any(_check_covers(wider, check) for wider in new.checks)]
    return Guard.parse({"any": [*kept, *new.checks], "action": old.action})


def _check_covers(new: Mapping[str, Any], old: Mapping[str, Any]) -> bool:
    new_keys, old_keys = new.keys() - {"instead"}, old.keys() - {"instead"}
    if not new_keys <= old_keys or not old_keys - new_keys <= _NARROWING:
        return False
    return all(_key_covers(key, new[key], old[key]) for key in new_keys)


def _key_covers(key: str, new: Any, old: Any) -> bool:
    if key in ("at", "arguments", "requires"):
        return bool(new == old)
    if key in _EXCUSING:
        return set(new) <= set(old) and not any(entry.startswith("!") for entry in {*new} ^ {*old})
    if key not in _GLOBS:
        return set(new) >= set(old)
    new_included, old_included = set(included(new)), set(included(old))
    includes_all = not new_included or (bool(old_included) and new_included >= old_included)
    return includes_all and set(excluded(new)) <= set(excluded(old))
