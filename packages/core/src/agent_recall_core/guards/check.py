"""Decides whether a call breaks, or follows, one check of a guard."""

from typing import TypedDict

from agent_recall_core.guards import content
from agent_recall_core.guards.call import FileEffect, ToolCall
from agent_recall_core.guards.globs import matches
from agent_recall_core.guards.patterns import Pattern, carries, read_pattern
from agent_recall_core.guards.shell.command import Command
from agent_recall_core.guards.shell.programs import SUBCOMMAND_PROGRAMS

_INSTALLERS = "npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|pdm|conda|cargo|gem|bundle install|add|pip"


class Check(TypedDict, total=False):
    """Every key that is present must hold. Within a list, one entry is enough."""

    command: list[str]
    paths: list[str]
    access: list[str]
    text: list[str]
    code: list[str]
    imports: list[str]
    tool: list[str]
    arguments: dict[str, list[str]]
    branch: list[str]
    unless: list[str]
    requires: list[str]
    instead: list[str]


def is_violated(check: Check, call: ToolCall) -> bool:
    if "tool" in check and not _is_tool(check["tool"], call):
        return False
    if "arguments" in check and not _has_arguments(check["arguments"], call):
        return False
    if "command" in check:
        return any(not _is_excused(check, command) for command in _commands(check, call))
    if "branch" in check and not any(matches(branch, call.branch) for branch in check["branch"]):
        return False
    if "tool" in check and "paths" not in check:
        return _breaks_tool_check(check, call)
    if "imports" in check and any(_installs(command, check["imports"]) for command in _installers(call)):
        return "paths" not in check
    return _breaks_file_check(check, call)


def is_followed(check: Check, call: ToolCall) -> bool:
    """Whether a call that breaks nothing is on the check's subject."""
    instead = check.get("instead", [])
    if "command" in check:
        subjects = instead + [_subject(check, read_pattern(text)) for text in check["command"]]
        commands = [command for text in subjects if text for command in read_pattern(text).find(call)]
        return any(not _asks_for_help(command) for command in commands) or _is_tool(instead, call)
    if "tool" in check:
        is_narrowed = len(check.keys() - {"instead"}) > 1
        is_replaced = _is_tool(instead, call) or any(read_pattern(text).find(call) for text in instead)
        return is_replaced or (is_narrowed and _is_tool(check["tool"], call))
    if _bans_content(check):
        return any(
            content.adds_import(effect, instead) if "imports" in check else content.adds_text(effect, instead)
            for effect in call.additions
            if _is_in_scope(check, effect)
        ) or any(_installs(command, instead) for command in _installers(call))
    return _follows_path_check(check, call)


def _commands(check: Check, call: ToolCall) -> list[Command]:
    if not call.commands:
        return []
    found = [command for text in check["command"] for command in read_pattern(text).find(call)]
    return [command for command in found if _is_narrowed_to(check, command, call)]


def _is_narrowed_to(check: Check, command: Command, call: ToolCall) -> bool:
    if "text" in check:
        said = "\n".join([" ".join(command.via + command.words), command.input])
        if not content.mentions(said, check["text"]):
            return False
    if "branch" in check:
        current = call.branches.get(command, call.branch)
        if not any(matches(branch, current) for branch in check["branch"]):
            return False
    operands = command.operands[command.program in SUBCOMMAND_PROGRAMS :]
    return "paths" not in check or any(call.locate(path, command).is_in(check["paths"]) for path in operands)


def _is_excused(check: Check, command: Command) -> bool:
    return (
        _asks_for_help(command)
        or any(carries(command, condition) for condition in check.get("unless", ()))
        or ("requires" in check and all(carries(command, condition) for condition in check["requires"]))
    )


def _asks_for_help(command: Command) -> bool:
    return "--help" in command.flags or command.words in (["--version"], ["-v"], ["-V"], ["-h"])


def _subject(check: Check, pattern: Pattern) -> str:
    """The pattern without what makes it a violation, or "" if nothing less would do."""
    if pattern.feeder:
        return "|".join(pattern.feeder.programs).strip("*")
    if "*" in pattern.programs:
        return ""
    operands = [word for word in pattern.words if word[0] not in "-!&*"]
    if (
        len(operands) == len(pattern.words)
        and not pattern.variables
        and check.keys() <= {"command", "instead"}
    ):
        # `git push origin main` leaves `git push`, but `gh pr merge` leaves nothing that shows restraint.
        if pattern.programs != ["git"] or len(operands) < 2 or operands[0] not in ("push", "add"):
            return ""
        operands = operands[:1]
    return " ".join(["|".join(pattern.programs), *operands])


def _is_tool(names: list[str], call: ToolCall) -> bool:
    called = ("agent", "task") if call.name in ("Agent", "Task") else (call.name.lower(),)
    return any(matches(name.lower(), option) for name in names for option in called)


def _has_arguments(wanted: dict[str, list[str]], call: ToolCall) -> bool:
    return all(
        call.arguments.get(name) not in (None, "")
        and any(matches(value.lower(), str(call.arguments[name]).lower()) for value in values)
        for name, values in wanted.items()
    )


def _breaks_tool_check(check: Check, call: ToolCall) -> bool:
    def holds(condition: str) -> bool:
        name, _, value = condition.partition("=")
        return _has_arguments({name: [value or "*"]}, call)

    if "text" in check and not content.mentions("\n".join(map(str, call.arguments.values())), check["text"]):
        return False
    if "requires" in check and all(map(holds, check["requires"])):
        return False
    return not any(holds(condition) or _is_tool([condition], call) for condition in check.get("unless", ()))


def _breaks_file_check(check: Check, call: ToolCall) -> bool:
    if _bans_content(check):
        return any(_adds_banned(check, effect) and _is_in_scope(check, effect) for effect in call.additions)
    if "requires" in check:
        return any(
            effect.kind == "write"
            and _is_in_scope(check, effect)
            and not all(content.count(literal, effect.new) for literal in check["requires"])
            for effect in call.additions
        )
    return any(_is_in_scope(check, effect) for effect in call.files)


def _follows_path_check(check: Check, call: ToolCall) -> bool:
    paths, instead = check.get("paths", []), check.get("instead", [])
    guarded = [glob for glob in paths if glob[0] != "!"]
    changes = [effect for effect in call.files if effect.kind != "read"]
    if "requires" in check:
        return any(effect.kind == "write" and _is_in_scope(check, effect) for effect in call.additions)
    # A change that the check lets through in the guarded place, such as a new migration, counts too.
    return any(
        effect.location.is_in(globs) for effect in changes for globs in (instead, guarded) if globs
    ) or any(read_pattern(text).find(call) for text in instead if " " in text)


def _bans_content(check: Check) -> bool:
    return "text" in check or "code" in check or "imports" in check


def _adds_banned(check: Check, effect: FileEffect) -> bool:
    return (
        ("text" in check and content.adds_text(effect, check["text"]))
        or ("code" in check and content.adds_code(effect, check["code"]))
        or ("imports" in check and content.adds_import(effect, check["imports"]))
    )


def _is_in_scope(check: Check, effect: FileEffect) -> bool:
    return (
        effect.location.is_in(check.get("paths", []), or_above=effect.kind == "delete")
        and any(map(effect.is_access, check.get("access", ("write",))))
        and not ("unless" in check and effect.location.is_in(check["unless"]))
    )


def _installers(call: ToolCall) -> list[Command]:
    return read_pattern(_INSTALLERS).find(call) if call.commands else []


def _installs(command: Command, libraries: list[str]) -> bool:
    return "uninstall" not in command.operands and any(carries(command, name) for name in libraries)
