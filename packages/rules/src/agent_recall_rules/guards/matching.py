"""Decides whether a call breaks, or follows, one check of a guard.

The checks on commands and those on files are imported apart, since most calls need one kind at most.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_rules.guards.globs import matches

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.check import Check

_NARROWING_A_TOOL = {"arguments", "text", "paths", "requires", "unless", "branch"}


def is_violated(check: Check, call: ToolCall) -> bool:
    """Judges the call alone. What changed and ran before it is for the caller to weigh."""
    if "at" in check or ("tool" in check and not _is_tool(check["tool"], call)):
        return False
    if "arguments" in check and not _has_arguments(check["arguments"], call):
        return False
    if "tool" in check and "command" not in check and "paths" not in check:
        return _breaks_tool_check(check, call)
    if ("command" in check or ("imports" in check and "paths" not in check)) and call.commands:
        from agent_recall_rules.guards import command_checks

        if command_checks.is_violated(check, call):
            return True
    if "command" in check or not call.files:
        return False
    from agent_recall_rules.guards import file_checks

    return file_checks.is_violated(check, call.files, call.scope)


def is_followed(check: Check, call: ToolCall) -> bool:
    """Whether a call that breaks nothing is on the check's subject."""
    if "at" in check:
        return False
    if ("command" in check or "instead" in check) and call.commands:
        from agent_recall_rules.guards import command_checks

        if command_checks.is_followed(check, call):
            return True
    if "command" in check:
        return _is_tool(check.get("instead", []), call)
    if "tool" in check:
        is_narrowed = not _NARROWING_A_TOOL.isdisjoint(check)
        return _is_tool(check.get("instead", []), call) or (is_narrowed and _is_tool(check["tool"], call))
    if not call.files:
        return False
    from agent_recall_rules.guards import file_checks

    return file_checks.is_followed(check, call.files, call.scope)


def _is_tool(names: list[str], call: ToolCall) -> bool:
    called = ["agent", "task"] if call.name in ("Agent", "Task") else [call.name.lower()]
    called.append(call.own_name.lower())
    return any(matches(name.lower(), option) for name in names for option in called)


def _has_arguments(wanted: dict[str, list[str]], call: ToolCall) -> bool:
    return all(_is_one_of(call.arguments.get(name), values) for name, values in wanted.items())


def _is_one_of(argument: object, patterns: list[str]) -> bool:
    """Of a list, such as the URLs of one fetch, one item is enough."""
    if argument in (None, ""):
        return False
    given = [argument, *argument] if isinstance(argument, list) else [argument]
    return any(matches(pattern.lower(), str(each).lower()) for pattern in patterns for each in given)


def _breaks_tool_check(check: Check, call: ToolCall) -> bool:
    from agent_recall_rules.guards import content, file_checks

    def holds(condition: str) -> bool:
        name, _, value = condition.partition("=")
        return _has_arguments({name: [value or "*"]}, call)

    scope = call.scope
    places = [effect.location for effect in call.files] or [scope.locate(".")]
    if not any(file_checks.is_placed(check, place, scope) and scope.owns(place) for place in places):
        return False
    if "text" in check and not content.holds(check["text"], "\n".join(map(str, call.arguments.values()))):
        return False
    if "requires" in check and all(map(holds, check["requires"])):
        return False
    return not any(holds(condition) or _is_tool([condition], call) for condition in check.get("unless", ()))
