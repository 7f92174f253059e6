"""A guard's triggers: a call or a turn that has none of them cannot break it.

The snapshot lists the rules under their triggers, so that a hook reads only those that bear on its event.
Beside the constants below, a trigger is `run PROGRAM [SUBCOMMAND]`, or `path TEXT` for part of a file's path.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.guard import Guard

TURN_END = "stop"
ALTERNATIVE = "alternative"
"""Of a guard that a call can follow without having any of its other triggers."""
_ANY_CALL = "call"


def of(guard: Guard) -> set[str]:
    found = {trigger for check in guard.checks for trigger in _of_check(check)}
    return found | {ALTERNATIVE} if any(map(_has_alternative, guard.checks)) else found


def is_in(call: ToolCall, trigger: str) -> bool:
    kind, _, subject = trigger.partition(" ")
    if kind == "path":
        return any(location.may_have(subject) for effect in call.files for location in effect.locations)
    if kind != "run":
        return kind == _ANY_CALL
    program, _, subcommand = subject.partition(" ")
    commands = call.commands if "*" in program else call.commands_by_program.get(program, [])
    return any(subcommand in " ".join(command.operands) for command in commands)


def _of_check(check: Check) -> list[str]:
    from agent_recall_rules.guards.globs import included, literal_part

    if "at" in check:
        return [TURN_END]
    if "command" in check:
        from agent_recall_rules.guards.patterns import read_pattern

        patterns = map(read_pattern, check["command"])
        return [
            f"run {program} {each.subcommand_of(program)}" for each in patterns for program in each.programs
        ]
    if "paths" not in check and ("tool" in check or "imports" in check):
        return [_ANY_CALL]
    return [f"path {literal_part(glob)}" for glob in included(check.get("paths", [])) or ["*"]]


def _has_alternative(check: Check) -> bool:
    """A `curl` alone follows a ban on `curl | sh`."""
    return "instead" in check or "tool" in check or any(" | " in text for text in check.get("command", ()))
