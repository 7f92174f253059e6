"""What the rules say about one tool call. Hooks, `check_action` and `corrections test` all ask here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from agent_recall_rules.guards.guard import STRICTEST_FIRST
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.history import ProgressOf


def broken_by(rules: Iterable[Rule], call: ToolCall, progress_of: ProgressOf | None = None) -> list[Rule]:
    return [rule for rule in rules if rule.guard and rule.guard.violated_by(call, progress_of)]


def followed_by(rules: Iterable[Rule], call: ToolCall, progress_of: ProgressOf | None = None) -> list[Rule]:
    """A reminder decides nothing, so no call follows it."""
    return [
        rule
        for rule in rules
        if rule.guard and rule.guard.action != "remind" and rule.guard.followed_by(call, progress_of)
    ]


def decide(broken: Sequence[Rule], mode: str) -> str:
    """`deny`, `ask`, `warn`, `remind`, or "" for no objection, under the `guards` setting."""
    if not broken or mode == "off":
        return ""
    strictest = min(map(action_of, broken), key=STRICTEST_FIRST.index)
    return "warn" if mode == "warn" and strictest != "remind" else strictest


def action_of(rule: Rule) -> str:
    return rule.guard.action if rule.guard else "warn"
