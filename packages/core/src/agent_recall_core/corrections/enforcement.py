"""What the rules say about one tool call. Hooks, `check_action` and `corrections test` all ask here."""

from collections.abc import Iterable, Sequence

from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.call import ToolCall

_STRICTEST_FIRST = ("deny", "ask", "warn")


def broken_by(rules: Iterable[Rule], call: ToolCall) -> list[Rule]:
    return [rule for rule in rules if rule.guard and rule.guard.violated_by(call)]


def followed_by(rules: Iterable[Rule], call: ToolCall) -> list[Rule]:
    return [rule for rule in rules if rule.guard and rule.guard.followed_by(call)]


def decide(broken: Sequence[Rule], mode: str) -> str:
    """`deny`, `ask`, `warn`, or "" for no objection, under the `guards` setting."""
    if not broken or mode == "off":
        return ""
    return "warn" if mode == "warn" else min(map(action_of, broken), key=_STRICTEST_FIRST.index)


def action_of(rule: Rule) -> str:
    return rule.guard.action if rule.guard else "warn"
