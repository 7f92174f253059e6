"""The git branch on which each command acts, read from git's files and from the script's own switches."""

import os

from agent_recall_rules.guards.scope import Scope
from agent_recall_rules.guards.shell.command import Command


def follow_branches(commands: list[Command], scope: Scope) -> dict[Command, str]:
    found: dict[Command, str] = {}
    by_top: dict[str, str] = {}
    makes_folders = any(command.program == "mkdir" for command in commands)
    for command in commands:
        top = _working_tree(command, scope, by_top, makes_folders=makes_folders)
        if top not in by_top:
            by_top[top] = scope.branch_of(top)
        found[command] = by_top[top]
        if command.program == "git" and command.operands[:2] == ["worktree", "add"]:
            _add_worktree(command, scope, by_top)
        elif top and (branch := _switched_to(command, scope)) is not None:
            by_top[top] = branch
    return found


def _working_tree(command: Command, scope: Scope, known: dict[str, str], *, makes_folders: bool) -> str:
    """The top of the working tree that the command acts on, or "" if that cannot be told."""
    if command.is_remote or "$" in scope.locate(".", command.directory).path:
        return ""
    named = command.leading_flags.get("--git-dir") if command.program == "git" else None
    location = scope.locate(f"{named[-1]}/.." if named else ".", command.directory)
    folder = location.path
    # A folder that is missing now is made by the script: as a worktree, by `mkdir`, or as a clone.
    while folder and folder not in known and not os.path.isdir(folder):
        folder = folder.rpartition("/")[0]
    if folder in known and not os.path.isdir(folder):
        return folder
    is_new_repository = folder != location.path and not makes_folders
    return "" if is_new_repository else location.repository


def _add_worktree(command: Command, scope: Scope, by_top: dict[str, str]) -> None:
    created = command.values("-b", "-B")
    operands = command.operands[2:]
    if created and created[0] in operands:
        operands.remove(created[0])
    if operands:
        path = scope.locate(operands[0], command.directory).path
        branch = [*created, *operands[1:], path.rpartition("/")[2]][0]
        by_top[path] = "" if "--detach" in command.flags else branch


def _switched_to(command: Command, scope: Scope) -> str | None:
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
    if not names or names[-1] == ".":
        return None
    is_file = subcommand == "checkout" and os.path.isfile(scope.locate(names[-1], command.directory).path)
    return None if is_file else names[0]
