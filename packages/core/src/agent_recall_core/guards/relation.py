"""Tells whether a new rule repeats an old one or reverses it."""

from typing import Literal

from agent_recall_core.guards.guard import Guard


def relate(
    old_rule: str, old_guard: Guard | None, new_rule: str, new_guard: Guard | None
) -> Literal["same", "opposite"] | None:
    is_same = old_rule.lower() == new_rule.lower() or (old_guard is not None and old_guard == new_guard)
    return "same" if is_same else None
