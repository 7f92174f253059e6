"""The keys of a check that look back: `changed`, `without_running` and `without_changing`.

A session is a list of steps. Each check folds them into a small `Progress`, so that a long session is
no slower to judge than a short one.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.globs import Location

if TYPE_CHECKING:
    from agent_recall_rules.guards.check import Check
    from agent_recall_rules.guards.effect import FileEffect
    from agent_recall_rules.guards.shell.command import Command

_LONGEST_WORD, _MOST_WORDS = 200, 40
# How test runners, linters and compilers sum up a failure. It decides only where the status is hidden.
_FAILURE = (
    r"(?m)\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^\W*(?:FAIL|FAILED|ERROR)\b|^error\b"
    r"|\berror TS\d|BUILD FAIL|ERR!|ELIFECYCLE|\*\*\* .*Error|command not found|^Traceback"
)


class Step(NamedTuple):
    kind: str
    """`changed`, `ran` (and succeeded), or `turn` where a new turn begins."""
    what: str = ""
    """The file's absolute path, or the command."""
    folder: str = ""
    """Where the command ran."""
    at: float = 0.0


class Progress(NamedTuple):
    has_changed: bool = False
    has_run: bool = False
    """Whether one of `without_running` has succeeded since the last change."""
    is_accompanied: bool = False
    """Whether one of `without_changing` has changed too."""
    since: float = 0.0
    """When the span began."""


ProgressOf = Callable[["Check"], Progress]


class History:
    """Steps in memory, as when examples or a transcript are played. Each is folded once for each check."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.steps: list[Step] = []
        self._folded: dict[str, tuple[int, Progress]] = {}

    def progress_of(self, check: "Check") -> Progress:
        done, progress = self._folded.get(repr(check), (0, Progress()))
        progress = fold(check, self.steps[done:], self.root, progress)
        self._folded[repr(check)] = (len(self.steps), progress)
        return progress


def steps_of(call: ToolCall, status: str = "ok", output: str = "") -> list[Step]:
    """What a call that has ended did. `status` is `ok`, `failed`, or "" where the client does not say."""
    if not call.commands:
        return [] if status == "failed" else _changes(call.files)
    return list(_steps(call, call.commands, succeeded(call, status, output)))


def fold(check: "Check", steps: Iterable[Step], root: str, progress: Progress) -> Progress:
    """The progress after these steps. Only what happens below `root` counts."""
    for step in steps:
        progress = _advance(check, progress._replace(since=progress.since or step.at), step, root)
    return progress


def at_call(check: "Check", call: ToolCall, progress_of: ProgressOf) -> list[Progress]:
    """The progress at each point of a call that does what the check guards."""
    if "command" not in check:
        return [progress_of(check)]
    from agent_recall_rules.guards.command_checks import banned_commands

    found = []
    for command in banned_commands(check, call):
        earlier = call.commands[: call.commands.index(command)]
        earlier = [other for other in earlier if other.stage is not command.stage]
        steps = _steps(call, earlier, call.commands_before(command))
        found.append(fold(check, steps, call.root, progress_of(check)))
    return found


def applies(check: "Check", progress: Progress) -> bool:
    return progress.has_changed or "changed" not in check


def is_unmet(check: "Check", progress: Progress) -> bool:
    return applies(check, progress) and not progress.has_run and not progress.is_accompanied


def at_stop(check: "Check", reply: str, place: ToolCall, progress_of: ProgressOf) -> bool | None:
    """Whether the end of a turn breaks the check; None if the turn was not on its subject."""
    scope = place.scope
    if "branch" in check and not scope.is_on_branch(check["branch"], scope.locate(".")):
        return None
    if "within" in check and "changed" not in check and not scope.locate(".").is_within(check["within"]):
        return None
    looks_back = not check.keys().isdisjoint(("changed", "without_running", "without_changing"))
    progress = progress_of(check) if looks_back else Progress()
    if not applies(check, progress) or ("reply" in check and not reply.strip()):
        return None
    from agent_recall_rules.guards import content

    return is_unmet(check, progress) and ("reply" not in check or content.holds(check["reply"], reply))


def _advance(check: "Check", progress: Progress, step: Step, root: str) -> Progress:
    if step.kind == "changed":
        return _after_change(check, progress, Location(step.what, root, root))
    if step.kind == "ran" and Location(step.folder, root, root).inside is None:
        return progress
    if step.kind == "ran" and _is_one_of(check.get("without_running", []), step):
        progress = progress._replace(has_run=True)
    ends_span = "at" in check if step.kind == "turn" else _is_guarded(check, step, root)
    return Progress(has_run=progress.has_run, since=step.at) if ends_span else progress


def _after_change(check: "Check", progress: Progress, file: Location) -> Progress:
    if file.inside is None:
        return progress
    if "without_changing" in check and file.is_in(check["without_changing"]):
        progress = progress._replace(is_accompanied=True)
    if file.is_in(check.get("changed", [])) and file.is_in(check.get("within", [])):
        progress = progress._replace(has_changed=True, has_run=False)
    return progress


def _is_one_of(patterns: list[str], step: Step) -> bool:
    from agent_recall_rules.guards.patterns import read_pattern

    call = _as_call(step.what, step.folder, "")
    return any(
        command in call.proved_commands and not command.asks_for_help and not command.dry_run_flags
        for pattern in patterns
        for command in read_pattern(pattern).find(call)
    )


def _is_guarded(check: "Check", step: Step, root: str) -> bool:
    if "command" not in check:
        return False
    from agent_recall_rules.guards.command_checks import banned_commands

    bare: Check = {"command": check["command"]}
    if "within" in check:
        bare["within"] = check["within"]
    return bool(banned_commands(bare, _as_call(step.what, step.folder, root)))


@lru_cache(maxsize=256)
def _as_call(command: str, folder: str, root: str) -> ToolCall:
    return ToolCall("Bash", {"command": command}, folder, root)


def succeeded(call: ToolCall, status: str, output: str) -> "list[Command]":
    """`pytest | tail` hides the status of pytest. Doubt would be a false stop, so its output decides."""
    if status == "failed":
        return []
    proved = call.proved_commands if status == "ok" else []
    if len(proved) == len(call.commands) or re.search(_FAILURE, output[-4000:]):
        return proved
    return [
        command for command in call.commands if command in proved or command.stage.joiner not in ("||", "&")
    ]


def _steps(call: ToolCall, commands: "list[Command]", passed: "list[Command]") -> Iterator[Step]:
    """A formatter's changes come before its success, and so does the log that its output is piped to."""
    ran: dict[Step, None] = {}
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        yield from _changes(call.shell_effects.by_command.get(command, []))
        if command in passed and command.stage.words:
            ran[Step("ran", _line(command.stage.words), call.folder_of(command).path)] = None
        is_last_of_stage = following is None or following.stage is not command.stage
        if is_last_of_stage and command.stage.joiner != "|":
            yield from ran
            ran = {}
    yield from ran


def _changes(effects: "list[FileEffect]") -> list[Step]:
    return [Step("changed", effect.location.path) for effect in effects if effect.kind != "read"]


def _line(words: list[str]) -> str:
    """Without the text of a long argument, which no pattern needs."""
    return " ".join(_quoted(word) if len(word) <= _LONGEST_WORD else "…" for word in words[:_MOST_WORDS])


def _quoted(word: str) -> str:
    is_plain = word and all(char.isalnum() or char in "-_./:=@%+," for char in word)
    return word if is_plain else "'" + word.replace("'", "'\\''") + "'"
