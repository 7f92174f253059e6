"""A guard's triggers: a call or a turn that has none of them cannot break it.

The snapshot lists the rules under their triggers, so that a hook reads only those that bear on its event,
and for most calls loads no check at all.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.effect import FileEffect
    from agent_recall_rules.guards.guard import Guard

Trigger = tuple[Any, ...]
"""One of the constants below, `("run", program, subcommand)`, or `("file", parts of paths, added texts)`."""

TURN_END = ("stop",)
ALTERNATIVE = ("alternative",)
"""Of a guard that a call can follow without having any of its other triggers."""
_ANY_CALL = ("call",)


def of(guard: Guard) -> set[Trigger]:
    found = {trigger for check in guard.checks for trigger in _of_check(check)}
    return found | {ALTERNATIVE} if any(map(_has_alternative, guard.checks)) else found


def is_in(call: ToolCall, trigger: Trigger) -> bool:
    match trigger:
        case "run", program, subcommand:
            commands = call.commands if "*" in program else call.commands_by_program.get(program, [])
            return any(subcommand in " ".join(command.operands) for command in commands)
        case "file", parts, texts:
            return any(_may_lie_in(effect, parts) and _may_add(effect, texts) for effect in call.files)
    return trigger == _ANY_CALL


def _of_check(check: Check) -> list[Trigger]:
    from agent_recall_rules.guards.content import TEXT_CLASSES
    from agent_recall_rules.guards.globs import included, literal_part
    from agent_recall_rules.guards.patterns import read_pattern

    if "at" in check:
        return [TURN_END]
    if "command" in check:
        patterns = map(read_pattern, check["command"])
        return [
            ("run", program, each.subcommand_of(program)) for each in patterns for program in each.programs
        ]
    if "paths" not in check and ("tool" in check or "imports" in check):
        return [_ANY_CALL]
    parts = tuple(map(literal_part, included(check.get("paths", [])) or ["*"]))
    texts = (*check.get("text", ()), *check.get("code", ()))
    is_plain = "imports" not in check and not any(text in TEXT_CLASSES or text[0] == "!" for text in texts)
    return [("file", parts, texts if is_plain else ())]


def _has_alternative(check: Check) -> bool:
    """Taking banned text out follows its ban, and so does a `curl` alone a ban on `curl | sh`."""
    is_piped = any(" | " in text for text in check.get("command", ()))
    return is_piped or not check.keys().isdisjoint(("instead", "tool", "text", "code"))


def _may_lie_in(effect: FileEffect, parts: tuple[str, ...]) -> bool:
    return any(location.may_have(part) for location in effect.locations for part in parts)


def _may_add(effect: FileEffect, texts: tuple[str, ...]) -> bool:
    if not texts or not effect.new:
        return not texts
    from agent_recall_rules.guards.regex import PRESENT, may_match

    return any(
        may_match(text.removeprefix(PRESENT), effect.result)
        if text.startswith(PRESENT)
        else text in effect.new
        for text in texts
    )
