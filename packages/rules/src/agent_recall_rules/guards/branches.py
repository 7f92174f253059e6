"""The git branch on which each command acts, read from git's files and from the script's own switches."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_rules.guards.effect import read_small_file

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.shell.command import Command


def checked_out(top: str) -> str:
    """The branch of the working tree at this folder, or "" if it has none."""
    if not top:
        return ""
    git = os.path.join(top, ".git")
    if worktree := read_small_file(git).partition("gitdir:")[2].strip():
        git = os.path.join(top, worktree)
    return read_small_file(os.path.join(git, "HEAD")).partition("refs/heads/")[2].strip()


def follow_branches(call: ToolCall) -> dict[Command, str]:
    found: dict[Command, str] = {}
    by_top: dict[str, str] = {}
    for command in call.commands:
        top = _working_tree(command, call, by_top)
        if top not in by_top:
            by_top[top] = checked_out(top)
        found[command] = by_top[top]
        if command.program == "git" and command.operands[:2] == ["worktree", "add"]:
            _add_worktree(command, call, by_top)
        elif top and (branch := _switched_to(command, call)) is not None:
            by_top[top] = branch
    return found


def _working_tree(command: Command, call: ToolCall, known: dict[str, str]) -> str:
    """The top of the working tree that the command acts on, or "" if that cannot be told."""
    if command.is_remote or "$" in call.locate(".", command).path:
        return ""
    named = command.leading_flags.get("--git-dir") if command.program == "git" else None
    location = call.locate(f"{named[-1]}/.." if named else ".", command)
    folder = location.path
    # A folder that is missing now is made by the script: as a worktree, by `mkdir`, or as a clone.
    while folder and folder not in known and not os.path.isdir(folder):
        folder = folder.rpartition("/")[0]
    if folder in known and not os.path.isdir(folder):
        return folder
    is_new_repository = folder != location.path and "mkdir" not in call.commands_by_program
    return "" if is_new_repository else location.repository


def _add_worktree(command: Command, call: ToolCall, by_top: dict[str, str]) -> None:
    created = command.values("-b", "-B")
    operands = command.operands[2:]
    if created and created[0] in operands:
        operands.remove(created[0])
    if operands:
        path = call.locate(operands[0], command).path
        branch = [*created, *operands[1:], path.rpartition("/")[2]][0]
        by_top[path] = "" if "--detach" in command.flags else branch


def _switched_to(command: Command, call: ToolCall) -> str | None:
    """The branch that the command leaves checked out: "" if that is unknown, None if it stays."""
    subcommand, *names = command.operands or [""]
    if command.program == "gh" and [subcommand, *names[:1]] == ["pr", "checkout"]:
        return ""
    if command.program != "git":
        return None
    if subcommand == "branch" and "--move" in command.flags and len(names) == 1:
        return names[0]
    if subcommand not in ("checkout", "switch") or command.flags.get("--"):
        return None
    # Before the subcommand, `-c` and `-C` give a setting and a folder.
    leading = command.leading_flags.get("-c", []) + command.leading_flags.get("-C", [])
    if created := [
        name for name in command.values("-b", "-B", "-c", "-C", "--orphan") if name not in leading
    ]:
        return created[-1]
    if "--detach" in command.flags or names[:1] == ["-"]:
        return ""
    is_file = subcommand == "checkout" and names and os.path.isfile(call.locate(names[-1], command).path)
    return None if not names or is_file or names[-1] == "." else names[0]
