"""A guard: what a rule forbids, as data that a hook can check against a call or the end of a turn."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Literal, Self

# Most hooks hold guards without judging a call, so each method imports what it needs.
if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.history import ProgressOf

    Action = Literal["deny", "ask", "warn", "remind"]

STRICTEST_FIRST = ("deny", "ask", "warn", "remind")
_HISTORY = frozenset(("changed", "without_running", "without_changing"))


class Guard:
    """Immutable. It is violated when any one of its checks is."""

    def __init__(self, data: dict[str, Any]) -> None:
        """`data` is taken unchecked, as `to_data` gives it. For any other, use `parse`."""
        self._data = data
        self.action: Action = data.get("action", "deny")
        self.checks: list[Check] = data.get("any") or [_without_action(data)]

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate a mapping or a JSON string. Raises InputError."""
        from agent_recall_rules.guards.schema import validate

        return cls(validate(data))

    def to_data(self) -> dict[str, Any]:
        copy: dict[str, Any] = json.loads(json.dumps(self._data))
        return copy

    def with_action(self, action: str) -> Self:
        return self.parse({**self._data, "action": action})

    def outside(self, folders: list[str]) -> Self:
        """The same guard, except in these folders."""
        excluded = [f"!{folder}" for folder in folders]
        checks = [{**check, "within": [*check.get("within", ()), *excluded]} for check in self.checks]
        data: dict[str, Any] = checks[0] if len(checks) == 1 else {"any": checks}
        return type(self)(data if self.action == "deny" else {**data, "action": self.action})

    def describe(self) -> str:
        """One short line for people, such as "denies `npm install`"."""
        from agent_recall_rules.guards.description import describe

        return describe(self.action, self.checks)

    def violated_by(self, call: ToolCall, progress_of: ProgressOf | None = None) -> bool:
        """`progress_of` tells what the session has changed and run. Without it, nothing was."""
        from agent_recall_rules.guards.matching import is_violated

        return any(
            is_violated(check, call) and True in _verdicts(check, call, progress_of) for check in self.checks
        )

    def followed_by(self, call: ToolCall, progress_of: ProgressOf | None = None) -> bool:
        """Whether the call is on the rule's subject and complies. An unrelated call is not."""
        from agent_recall_rules.guards.matching import is_followed, is_violated

        is_on_subject = any(
            is_followed(check, call)
            if _HISTORY.isdisjoint(check)
            else is_violated(check, call) and _verdicts(check, call, progress_of)
            for check in self.checks
        )
        return is_on_subject and not self.violated_by(call, progress_of)

    def verdict_at_stop(self, reply: str, place: ToolCall, progress_of: ProgressOf) -> bool | None:
        """Whether the end of a turn breaks it; None if the turn was not on its subject."""
        from agent_recall_rules.guards.history import at_stop

        verdicts = {at_stop(check, reply, place, progress_of) for check in self.checks if "at" in check}
        return True in verdicts if verdicts - {None} else None

    @property
    def checks_the_turn(self) -> bool:
        return any("at" in check for check in self.checks)

    @property
    def history_checks(self) -> list[Check]:
        return [check for check in self.checks if not _HISTORY.isdisjoint(check)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Guard) and self._data == other._data

    def __hash__(self) -> int:
        return hash(frozenset(self._data))

    def __repr__(self) -> str:
        return f"Guard({self._data!r})"


def _without_action(data: dict[str, Any]) -> Any:
    return {key: value for key, value in data.items() if key != "action"} if "action" in data else data


def _verdicts(check: Check, call: ToolCall, progress_of: ProgressOf | None) -> list[bool]:
    """For a call that does what the check guards: whether it is a violation, each time that it applies."""
    if _HISTORY.isdisjoint(check):
        return [True]
    from agent_recall_rules.guards import history

    points = history.at_call(check, call, progress_of or (lambda _: history.Progress()))
    return [history.is_unmet(check, progress) for progress in points if history.applies(check, progress)]
