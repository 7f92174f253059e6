"""Runs a guard on an example.

That happens in an imaginary repository, so that the answer is the same on every machine and branch.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from agent_recall_core.text.redact import REDACTED
from agent_recall_rules.guards import history
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.guards.scope import Scope

_ROOT = "/imaginary/repository"
_Action = str | Mapping[str, Any]
_Example = _Action | Sequence[_Action]


class _Setting(NamedTuple):
    """What an example leaves open. It holds if it does in one setting."""

    branch: str
    files_exist: bool


class _ImaginedScope(Scope):
    def __init__(self, branch: str) -> None:
        super().__init__(_ROOT, _ROOT, confined=False)
        self._branch = branch

    def branch_of(self, top: str) -> str:
        return self._branch


def is_stopped(guard: Guard, example: _Example) -> bool:
    # The secret that such an example showed was checked before it was left out.
    return REDACTED in str(example) or any(
        _breaks(guard, example, setting, ends_turn=True) for setting in _settings(guard)
    )


def is_passed(guard: Guard, example: _Example) -> bool:
    is_one_call = isinstance(example, str) or (isinstance(example, Mapping) and "reply" not in example)
    ends_turn = not is_one_call or all("at" in check for check in guard.checks)
    return REDACTED in str(example) or not all(
        _breaks(guard, example, setting, ends_turn=ends_turn) for setting in _settings(guard)
    )


def _settings(guard: Guard) -> Iterator[_Setting]:
    branches = [check["branch"][0].partition("|")[0] for check in guard.checks if "branch" in check]
    accesses = {access for check in guard.checks for access in check.get("access", ())}
    existences = [False] if accesses.isdisjoint(("create", "edit")) else [False, True]
    for branch, files_exist in product([*branches, "some-other-branch"], existences):
        yield _Setting(branch.replace("*", "x"), files_exist)


def _breaks(guard: Guard, example: _Example, setting: _Setting, *, ends_turn: bool) -> bool:
    actions: Sequence[_Action] = [example] if isinstance(example, str | Mapping) else example
    turn, reply = history.History(_ROOT), ""
    for action in actions:
        if isinstance(action, Mapping) and "reply" in action:
            reply = action["reply"]
            continue
        call = _call(action, setting)
        if guard.violated_by(call, turn.progress_of):
            return True
        turn.steps += history.steps_of(call)
    return ends_turn and bool(guard.verdict_at_stop(reply, _call("", setting), turn.progress_of))


def _call(action: _Action, setting: _Setting) -> ToolCall:
    if isinstance(action, str):
        name, arguments = "Bash", {"command": action}
    elif "tool" in action:
        name, arguments = action["tool"], action.get("input", {})
    else:
        name, arguments = "Write", {"file_path": action["path"], "content": action.get("text", "")}
    call = ToolCall(name, arguments, _ROOT, _ROOT)
    call.scope = _ImaginedScope(setting.branch)
    call.branches = dict.fromkeys(call.commands, setting.branch)
    for effect in call.files:
        if setting.files_exist and effect.kind == "write":
            effect.kind = "edit"
    return call
