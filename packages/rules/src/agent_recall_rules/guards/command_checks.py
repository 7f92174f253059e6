"""The part of a check that needs a parsed shell command."""

from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from agent_recall_rules.guards import content, regex, scope
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.globs import matches
from agent_recall_rules.guards.patterns import Pattern, carries, read_pattern
from agent_recall_rules.guards.shell.command import Command
from agent_recall_rules.guards.shell.programs import SUBCOMMAND_PROGRAMS
from agent_recall_rules.guards.shell.stage import UNKNOWN

if TYPE_CHECKING:
    from agent_recall_rules.guards.check import Check

_INSTALLERS = "npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|pdm|conda|cargo|gem|bundle|go install|add|pip|get"
_PACKAGE_MANAGERS = {"npm", "pnpm", "yarn", "pip", "poetry", "pipenv", "pdm", "conda", "brew", "apt"}
_NARROWING_KEYS = ("paths", "text", "message", "tool", "arguments", "branch", "unless", "requires")
_LOOKUPS = {"view", "info", "show", "search", "list", "ls", "why", "outdated", "whoami", "index"}


def banned_commands(check: "Check", call: ToolCall) -> list[Command]:
    """The commands of the call that the check matches."""
    found = [
        command
        for text in check["command"]
        for command, judged in _find(text, check, call)
        if _is_narrowed_to(check, command, call) and not _is_excused(check, text, judged)
    ]
    return list(dict.fromkeys(found))


def runs_subject(check: "Check", call: ToolCall) -> bool:
    """Whether the call runs the alternative, or the guarded command without its fault."""
    subjects = check.get("instead", []) + [_subject(check, read_pattern(text)) for text in check["command"]]
    return any(
        not command.asks_for_help
        and _runs_here(check, command, call)
        and not ("message" in check and UNKNOWN in _messages().read_message(command, call))
        for text in subjects
        if text
        for command in read_pattern(text).find(call)
    )


def runs_any(patterns: list[str], check: "Check", call: ToolCall) -> bool:
    return any(
        _runs_here(check, command, call) for text in patterns for command in read_pattern(text).find(call)
    )


def installs(libraries: list[str], check: "Check", call: ToolCall) -> bool:
    return any(
        "uninstall" not in command.operands
        and any(_names_library(command, name) for name in libraries)
        and _runs_here(check, command, call)
        and _is_on_branch(check, command, call)
        for command in read_pattern(_INSTALLERS).find(call)
    )


def _find(text: str, check: "Check", call: ToolCall) -> list[tuple[Command, Command]]:
    """Each match, and the form to judge it in: a condition on `--message` is about the whole message."""
    pattern = read_pattern(text)
    conditions = check.get("requires", []) + check.get("unless", [])
    if not any(condition.startswith(("--message=", "-m=")) for condition in conditions):
        return [(command, command) for command in pattern.find(call)]
    pairs = [(command, _messages().with_inline_message(command, call)) for command in call.commands]
    return [(command, judged) for command, judged in pairs if pattern.matches(judged)]


def _names_library(command: Command, name: str) -> bool:
    """By its name, as an npm scope, or as the end of a Go module's path."""
    return carries(command, name) or any(matches(f"@{name}/*|*.*/{name}", word) for word in command.operands)


def _is_narrowed_to(check: "Check", command: Command, call: ToolCall) -> bool:
    if "paths" in check:
        is_placed = _has_path(check["paths"], command, call) and _is_within(check, command, call)
    else:
        is_placed = _runs_here(check, command, call)
    return (
        is_placed
        and _is_on_branch(check, command, call)
        and ("text" not in check or _says(check["text"], command, call))
        and ("message" not in check or _holds(check["message"], _messages().read_message(command, call)))
    )


def _runs_here(check: "Check", command: Command, call: ToolCall) -> bool:
    is_ours = not call.confined or scope.belongs(call.locate(".", command), call)
    return is_ours and _is_within(check, command, call)


def _is_within(check: "Check", command: Command, call: ToolCall) -> bool:
    return "within" not in check or call.is_within(check["within"], command)


def _is_on_branch(check: "Check", command: Command, call: ToolCall) -> bool:
    if "branch" not in check:
        return True
    return any(matches(branch, call.branches[command]) for branch in check["branch"])


def _has_path(globs: list[str], command: Command, call: ToolCall) -> bool:
    operands = command.operands[command.program in SUBCOMMAND_PROGRAMS :]
    named = [
        call.locate(path, command) for path in operands if not path.startswith((":!", ":^", ":(exclude"))
    ]
    kind = "delete" if command.program in ("rm", "rmdir") else ""
    return any(scope.covers(globs, location, call, kind) and location.is_in(globs) for location in named)


def _says(entries: list[str], command: Command, call: ToolCall) -> bool:
    said = "\n".join([" ".join(command.via + command.words), command.input, command.stage.directory])
    if command.program not in ("git", "gh", "glab") or not _messages().writes_message(command):
        return _holds(entries, f"{said}\n{UNKNOWN}" if command.stage.unexpanded else said)
    message = _messages().read_message(command, call)
    return any(_says_in_message(entry, command, message, said) for entry in entries)


def _says_in_message(entry: str, command: Command, message: str, said: str) -> bool:
    """Words are looked for in the message, not in the names of files. A flag or a path may be anywhere."""
    if entry.startswith(regex.ABSENT):
        return _holds([entry], message) and _holds([entry], said)
    is_prose = entry in content.TEXT_CLASSES or entry.replace(" ", "").isalnum()
    if is_prose:
        said = "\n".join(command.values("--author", "--label", "--base", "--reviewer", "--assignee"))
    return _holds([entry], message) or _holds([entry], said)


def _holds(entries: list[str], text: str) -> bool:
    """Like `content.holds`, but nothing is concluded from the parts of a text that are unknown."""
    if UNKNOWN not in text:
        return content.holds(entries, text)
    patterns = [entry for entry in entries if entry.startswith(regex.PRESENT)]
    found = [match for entry in patterns for match in regex.find_all(entry, text)]
    literals = [entry for entry in entries if not regex.is_pattern(entry)]
    return any(UNKNOWN.encode() not in match for match in found) or content.holds(literals, text)


@cache
def _messages() -> ModuleType:
    """Loaded on first use, since few commands have a message."""
    from agent_recall_rules.guards.shell import messages

    return messages


def _is_excused(check: "Check", pattern: str, command: Command) -> bool:
    return (
        command.asks_for_help
        or _is_harmless_errand(check, pattern, command)
        or _is_only_rehearsed(check, pattern, command)
        or any(carries(command, condition) for condition in check.get("unless", ()))
        or ("requires" in check and all(carries(command, condition) for condition in check["requires"]))
    )


def _is_harmless_errand(check: "Check", pattern: str, command: Command) -> bool:
    """A package manager that lost to a rival may still answer a question, or install that rival."""
    is_outvoted = "instead" in check and pattern in _PACKAGE_MANAGERS
    if not is_outvoted:
        return False
    verb, *packages = command.operands or [""]
    names = {package.partition("@")[0].partition("=")[0] for package in packages}
    installs_rival = verb in ("install", "i") and bool(names) and names <= set(check["instead"])
    return installs_rival or not _LOOKUPS.isdisjoint(command.words[:1])


def _is_only_rehearsed(check: "Check", pattern: str, command: Command) -> bool:
    """A dry run does no harm, unless the check is against the program as such or names the dry run."""
    is_whole_program = " " not in pattern and check.keys().isdisjoint(
        ("requires", "text", "paths", "message")
    )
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
        and check.keys().isdisjoint(_NARROWING_KEYS)
    ):
        # `git push origin main` leaves `git push`, but `gh pr merge` leaves nothing that shows restraint.
        if pattern.programs != ["git"] or len(operands) < 2 or operands[0] not in ("push", "add"):
            return ""
        operands = operands[:1]
    return " ".join(["|".join(pattern.programs), *operands])
