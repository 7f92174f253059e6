"""The part of a check that needs a parsed shell command."""

from agent_recall_core.guards import content
from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.globs import matches
from agent_recall_core.guards.patterns import Pattern, carries, read_pattern
from agent_recall_core.guards.shell.command import Command
from agent_recall_core.guards.shell.programs import SUBCOMMAND_PROGRAMS
from agent_recall_core.quick_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_recall_core.guards.check import Check

_INSTALLERS = "npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|pdm|conda|cargo|gem|bundle|go install|add|pip|get"
_PACKAGE_MANAGERS = {"npm", "pnpm", "yarn", "pip", "poetry", "pipenv", "pdm", "conda", "brew", "apt"}
_LOOKUPS = {"view", "info", "show", "search", "list", "ls", "why", "outdated", "whoami", "index"}


def banned_commands(check: "Check", call: ToolCall) -> list[Command]:
    """The commands of the call that the check matches."""
    found = [
        command
        for text in check["command"]
        for command in read_pattern(text).find(call)
        if _is_narrowed_to(check, command, call) and not _is_excused(check, text, command)
    ]
    return list(dict.fromkeys(found))


def runs_subject(check: "Check", call: ToolCall) -> bool:
    """Whether the call runs the alternative, or the guarded command without its fault."""
    subjects = check.get("instead", []) + [_subject(check, read_pattern(text)) for text in check["command"]]
    commands = [command for text in subjects if text for command in read_pattern(text).find(call)]
    return any(not command.asks_for_help for command in commands)


def runs_any(patterns: list[str], call: ToolCall) -> bool:
    return any(read_pattern(text).find(call) for text in patterns)


def installs(libraries: list[str], call: ToolCall) -> bool:
    return any(
        "uninstall" not in command.operands and any(_names_library(command, name) for name in libraries)
        for command in read_pattern(_INSTALLERS).find(call)
    )


def _names_library(command: Command, name: str) -> bool:
    """By its name, as an npm scope, or as the end of a Go module's path."""
    return carries(command, name) or any(matches(f"@{name}/*|*.*/{name}", word) for word in command.operands)


def _is_narrowed_to(check: "Check", command: Command, call: ToolCall) -> bool:
    if "within" in check and not call.is_within(check["within"], command):
        return False
    if "message" in check and not content.holds(
        check["message"], "\n\n".join(command.flags.get("--message", ()))
    ):
        return False
    if "text" in check:
        said = "\n".join([" ".join(command.via + command.words), command.input, command.stage.directory])
        if not content.holds(check["text"], said):
            return False
    if "branch" in check:
        current = call.branches.get(command, call.branch)
        if not any(matches(branch, current) for branch in check["branch"]):
            return False
    operands = command.operands[command.program in SUBCOMMAND_PROGRAMS :]
    return "paths" not in check or any(call.locate(path, command).is_in(check["paths"]) for path in operands)


def _is_excused(check: "Check", pattern: str, command: Command) -> bool:
    return (
        command.asks_for_help
        or _only_looks_up(check, pattern, command)
        or _is_only_rehearsed(check, pattern, command)
        or any(carries(command, condition) for condition in check.get("unless", ()))
        or ("requires" in check and all(carries(command, condition) for condition in check["requires"]))
    )


def _only_looks_up(check: "Check", pattern: str, command: Command) -> bool:
    """A package manager that lost to a rival may still answer a question."""
    is_outvoted = "instead" in check and pattern in _PACKAGE_MANAGERS
    return is_outvoted and not _LOOKUPS.isdisjoint(command.words[:1])


def _is_only_rehearsed(check: "Check", pattern: str, command: Command) -> bool:
    """A dry run does no harm, unless the check is against the program as such or names the dry run."""
    is_whole_program = " " not in pattern and check.keys().isdisjoint(("requires", "text", "paths"))
    return not is_whole_program and any(flag not in pattern.split() for flag in command.dry_run_flags)


def _subject(check: "Check", pattern: Pattern) -> str:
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
