"""A check's subject: the one key that names what it stops, and that key's entries."""

from typing import cast

from agent_recall_rules.guards.check import Check

_SUBJECTS = ("command", "imports", "code", "text", "tool", "paths")


def kind_of(check: Check) -> str:
    return next((key for key in _SUBJECTS if key in check), "")


def entries_of(check: Check) -> list[str]:
    return cast("list[str]", check.get(kind_of(check), []))


def with_entries(check: Check, entries: list[str]) -> Check:
    return cast("Check", {**check, kind_of(check): entries})


def merged(checks: list[Check]) -> list[Check]:
    """Checks that differ only in their entries become one. Paths stay apart, since one may exclude."""
    groups: dict[str, Check] = {}
    for check in checks:
        rest = repr(check if kind_of(check) in ("paths", "") else with_entries(check, []))
        earlier = groups.get(rest, check)
        groups[rest] = (
            check if earlier == check else with_entries(check, entries_of(earlier) + entries_of(check))
        )
    return list(groups.values())
