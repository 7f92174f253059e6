"""The part of a check that needs a parsed shell command."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_rules.guards.globs import matches
from agent_recall_rules.guards.patterns import Pattern, carries, read_pattern
from agent_recall_rules.guards.shell.command import UNKNOWN, Command
from agent_recall_rules.guards.shell.programs import SUBCOMMAND_PROGRAMS

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.check import Check

_INSTALLERS = "npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|pdm|conda|cargo|gem|bundle|go install|add|pip|get"
_PACKAGE_MANAGERS = {"npm", "pnpm", "yarn", "pip", "poetry", "pipenv", "pdm", "conda", "brew", "apt"}
_NARROWING_KEYS = ("paths", "text", "message", "tool", "arguments", "branch", "unless", "requires")
_LOOKUPS = {"view", "info", "show", "search", "list", "ls", "why", "outdated", "whoami", "index"}


def is_violated(check: Check, call: ToolCall) -> bool:
    """Whether the call runs a banned command, or installs a banned library."""
    if "command" in check:
        return bool(banned_commands(check, call))
    return _installs(check["imports"], check, call)


def is_followed(check: Check, call: ToolCall) -> bool:
    """Whether the call runs or installs the alternative, or runs the guarded command without its fault."""
    instead = check.get("instead", [])
    if "command" in check:
        subjects = instead + [_subject(check, read_pattern(text)) for text in check["command"]]
        return any(_is_evidence(check, command, call) for command in _runs(subjects, check, call))
    if "tool" in check:
        return bool(_runs(instead, check, call))
    if "text" in check or "code" in check or "imports" in check:
        return _installs(instead, check, call)
    # Beside paths, an alternative of one word is a path too.
    return "requires" not in check and bool(_runs([text for text in instead if " " in text], check, call))


def banned_commands(check: Check, call: ToolCall) -> list[Command]:
    """The commands of the call that the check matches."""
    found = [
        command
        for text in check["command"]
        for command, judged in _find(text, check, call)
        if _is_narrowed_to(check, command, call) and not _is_excused(check, text, judged)
    ]
    return list(dict.fromkeys(found))


def _runs(patterns: list[str], check: Check, call: ToolCall) -> list[Command]:
    found = (command for text in patterns if text for command in read_pattern(text).find(call))
    return [command for command in found if _runs_here(check, command, call)]


def _is_evidence(check: Check, command: Command, call: ToolCall) -> bool:
    if command.asks_for_help or "message" not in check:
        return not command.asks_for_help
    from agent_recall_rules.guards import messages

    return UNKNOWN not in messages.read_message(command, call)


def _installs(libraries: list[str], check: Check, call: ToolCall) -> bool:
    return any(
        "uninstall" not in command.operands
        and any(_names_library(command, name) for name in libraries)
        and _is_on_branch(check, command, call)
        for command in _runs([_INSTALLERS], check, call)
    )


def _find(text: str, check: Check, call: ToolCall) -> list[tuple[Command, Command]]:
    """Each match, and the form to judge it in: a condition on `--message` is about the whole message."""
    pattern = read_pattern(text)
    conditions = check.get("requires", []) + check.get("unless", [])
    if not any(condition.startswith(("--message=", "-m=")) for condition in conditions):
        return [(command, command) for command in pattern.find(call)]
    from agent_recall_rules.guards import messages

    pairs = [(command, messages.with_inline_message(command, call)) for command in call.commands]
    return [(command, judged) for command, judged in pairs if pattern.matches(judged)]


def _names_library(command: Command, name: str) -> bool:
    """By its name, as an npm scope, or as the end of a Go module's path."""
    return carries(command, name) or any(matches(f"@{name}/*|*.*/{name}", word) for word in command.operands)


def _is_narrowed_to(check: Check, command: Command, call: ToolCall) -> bool:
    if "paths" in check:
        is_placed = _has_path(check["paths"], command, call) and _is_within(check, command, call)
    else:
        is_placed = _runs_here(check, command, call)
    if not is_placed or not _is_on_branch(check, command, call):
        return False
    if "text" not in check and "message" not in check:
        return True
    from agent_recall_rules.guards import messages

    if "text" in check and not messages.says(check["text"], command, call):
        return False
    return "message" not in check or messages.holds(check["message"], messages.read_message(command, call))


def _runs_here(check: Check, command: Command, call: ToolCall) -> bool:
    is_ours = not call.scope.confined or call.scope.owns(call.folder_of(command))
    return is_ours and _is_within(check, command, call)


def _is_within(check: Check, command: Command, call: ToolCall) -> bool:
    if "within" not in check:
        return True
    if not command.packages:
        return call.folder_of(command).is_within(check["within"])
    from agent_recall_rules.guards.shell.workspaces import package_folders

    return any(folder.is_within(check["within"]) for folder in package_folders(command, call.scope))


def _is_on_branch(check: Check, command: Command, call: ToolCall) -> bool:
    if "branch" not in check:
        return True
    return any(matches(branch, call.branches[command]) for branch in check["branch"])


def _has_path(globs: list[str], command: Command, call: ToolCall) -> bool:
    operands = command.operands[command.program in SUBCOMMAND_PROGRAMS :]
    paths = [path for path in operands if not path.startswith((":!", ":^", ":(exclude"))]
    named = [call.scope.locate(path, command.directory) for path in paths]
    kind = "delete" if command.program in ("rm", "rmdir") else ""
    return any(call.scope.covers(globs, location, kind) and location.is_in(globs) for location in named)


def _is_excused(check: Check, pattern: str, command: Command) -> bool:
    return (
        command.asks_for_help
        or _is_harmless(check, pattern, command)
        or _is_dry_run(check, pattern, command)
        or any(carries(command, condition) for condition in check.get("unless", ()))
        or ("requires" in check and all(carries(command, condition) for condition in check["requires"]))
    )


def _is_harmless(check: Check, pattern: str, command: Command) -> bool:
    """A package manager that another has replaced may still look things up, or install that other."""
    if "instead" not in check or pattern not in _PACKAGE_MANAGERS:
        return False
    verb, *packages = command.operands or [""]
    names = {package.partition("@")[0].partition("=")[0] for package in packages}
    installs_other = verb in ("install", "i") and bool(names) and names <= set(check["instead"])
    return installs_other or not _LOOKUPS.isdisjoint(command.words[:1])


def _is_dry_run(check: Check, pattern: str, command: Command) -> bool:
    """A dry run does no harm, unless the check is against the program as such or names the dry run."""
    is_whole_program = " " not in pattern and check.keys().isdisjoint(
        ("requires", "text", "paths", "message")
    )
    return not is_whole_program and any(flag not in pattern.split() for flag in command.dry_run_flags)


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
        and check.keys().isdisjoint(_NARROWING_KEYS)
    ):
        # `git push origin main` leaves `git push`, but `gh pr merge` leaves nothing that shows restraint.
        if pattern.programs != ["git"] or len(operands) < 2 or operands[0] not in ("push", "add"):
            return ""
        operands = operands[:1]
    return " ".join(["|".join(pattern.programs), *operands])
