"""Decides which files and commands a guard reaches: not caches, scratch files or other repositories.

A cache or a leftover, such as `tests/__pycache__`, is reached only by a guard that names it. If a command's
folder cannot be told, as after `cd "$DIR"`, neither `within` nor `branch` holds.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_rules.guards.globs import Location, is_absolute, is_cache, matches

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.shell.command import Command

_TEMPORARY = ("/tmp/", "/var/tmp/", "/var/folders/", "/private/tmp/", "/private/var/", "/dev/shm/")


def covers(globs: list[str], location: Location, call: ToolCall, kind: str = "") -> bool:
    """Whether a guard's `paths` reach the location, for an effect of this kind. No globs are all files."""
    is_deleted = kind == "delete"
    if is_deleted and (cache := next(filter(is_cache, location.searched), "")):
        globs = [glob for glob in globs if glob[0] == "!" or _names(glob, cache)]
        if not _wanted(globs) and "!./" not in globs:
            return False
    if location.inside is not None or not call.root or _is_on_another_system(location, call):
        return location.is_in(globs, or_above=is_deleted)
    return not _is_guest(call) and _covers_outside(globs, location, call, kind)


def belongs(location: Location, call: ToolCall) -> bool:
    """Whether what happens there is this project's business. A place in no repository is the session's."""
    if not call.confined or not call.root or location.inside is not None:
        return True
    return not (_is_guest(call) or location.repository)


def is_within(globs: list[str], command: Command | None, call: ToolCall) -> bool:
    folders = [call.locate(".", command)]
    if command and command.packages:
        from agent_recall_rules.guards.workspaces import package_folders

        folders = package_folders(command, call)
    # A folder that is named by an unknown variable could be any.
    return any("$" not in folder.path and folder.is_in(globs, is_folder=True) for folder in folders)


def _covers_outside(globs: list[str], location: Location, call: ToolCall, kind: str) -> bool:
    wanted, excluded = _wanted(globs), [glob for glob in globs if glob[0] == "!"]
    if not wanted and "!./" in excluded:  # the guard is about what lies outside
        return location.is_in(globs)
    reaching = [glob for glob in wanted if is_absolute(glob)]
    if top := location.repository:
        if not call.confined and Location(location.path, top, top).is_in(globs, or_above=kind == "delete"):
            return True
        reaching += [glob for glob in wanted if glob.partition("/")[0] == top.rpartition("/")[2]]
    elif _is_setting(location):
        reaching += [glob for glob in wanted if kind == "read" or not glob.startswith(("*", "re:"))]
    elif kind == "read" and not _is_temporary(location):  # a secret leaks wherever it lies
        reaching = wanted
    return bool(reaching) and location.is_in(reaching + excluded, or_above=kind == "delete")


def _wanted(globs: list[str]) -> list[str]:
    return [glob for glob in globs if glob[0] != "!"]


def _names(glob: str, name: str) -> bool:
    """Whether the glob names this file or folder itself, and not only one above it."""
    glob = glob.lower()
    return name in glob or any(part.strip("*") and matches(part, name) for part in glob.split("/"))


def _is_guest(call: ToolCall) -> bool:
    """Whether the session works elsewhere, and only reaches into the project."""
    return call.confined and call.locate(".").inside is None


def _is_on_another_system(location: Location, call: ToolCall) -> bool:
    """A Windows path cannot be compared with a POSIX root, as under WSL."""
    return location.path.startswith("/") != call.root.startswith("/")


def _is_setting(location: Location) -> bool:
    """Whether it is one of the system's files, or a dotfile of the user's."""
    home = os.path.expanduser("~").replace("\\", "/")
    parts = location.path.split("/")
    is_in_a_home = parts[1:2] in (["home"], ["Users"]) and "".join(parts[3:4]).startswith(".")
    return is_in_a_home or location.path.startswith((f"{home}/.", "/etc/"))


def _is_temporary(location: Location) -> bool:
    return location.path.startswith(_TEMPORARY) or "/appdata/local/temp/" in location.path.lower()
