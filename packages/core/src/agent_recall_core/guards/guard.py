"""A guard: what a rule forbids, as data that a hook can check against a tool call."""

from agent_recall_core.errors import InputError
from agent_recall_core.quick_typing import TYPE_CHECKING, Any, Literal, Self

# Most hooks hold guards without judging a call, so each method imports what it needs.
if TYPE_CHECKING:
    from agent_recall_core.guards.call import ToolCall
    from agent_recall_core.guards.check import Check

Action = Literal["deny", "ask", "warn"]

GUARD_SYNTAX = (
    'JSON of what to stop: {"command":"git push --force"} (* glob, a|b, "curl | sh"; add "unless" or '
    '"requires":"--flag"), {"paths":["vendor/"]} ("access":"read|create|edit|delete"), {"code":"print("}, '
    '{"text":"TODO"} or {"imports":"moment"} (if added; "paths" narrows), {"tool":"Agent",'
    '"requires":"model"} (or "arguments":{name:glob}). Values may be lists; {"any":[...]} joins guards. '
    'Optional: "instead":"pnpm", "action":"ask|warn".'
)


class Guard:
    """Immutable. It is violated when any one of its checks is."""

    __slots__ = ("_data",)

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate a mapping or a JSON string. Raises InputError."""
        from agent_recall_core.guards.schema import validate

        return cls(validate(data))

    @classmethod
    def trusted(cls, data: dict[str, Any]) -> Self:
        """Rebuild a guard from the output of `to_data`, unchecked."""
        return cls(data)

    def to_data(self) -> dict[str, Any]:
        return {key: _copy(value) for key, value in self._data.items()}

    @property
    def action(self) -> Action:
        action: Action = self._data.get("action", "deny")
        return action

    @property
    def checks(self) -> "list[Check]":
        checks: list[Check] = self._data.get("any") or [self._without_action()]
        return checks

    def with_action(self, action: str) -> Self:
        return self.parse({**self._data, "action": action})

    def with_alternatives(self, rule_text: str) -> Self:
        """Fill in each missing `instead`, from the rule's words or else from the known rivals."""
        from agent_recall_core.guards.compiler.alternatives import fill_instead

        try:
            return self.parse({"any": fill_instead(self.checks, rule_text), "action": self.action})
        except InputError:  # the rule quotes something too odd to be a pattern
            return self

    def describe(self) -> str:
        """One short line for people, such as "denies `npm install`"."""
        from agent_recall_core.guards.description import describe

        return describe(self.action, self.checks)

    def violated_by(self, call: "ToolCall") -> bool:
        from agent_recall_core.guards.check import is_violated

        return any(is_violated(check, call) for check in self.checks)

    def followed_by(self, call: "ToolCall") -> bool:
        """Whether the call is on the rule's subject and complies. An unrelated call is not."""
        from agent_recall_core.guards.check import is_followed

        return any(is_followed(check, call) for check in self.checks) and not self.violated_by(call)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Guard) and self._data == other._data

    def __hash__(self) -> int:
        return hash(frozenset(self._data))

    def __repr__(self) -> str:
        return f"Guard({self._data!r})"

    def _without_action(self) -> dict[str, Any]:
        if "action" not in self._data:
            return self._data
        return {key: value for key, value in self._data.items() if key != "action"}


def _copy(value: object) -> object:
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
