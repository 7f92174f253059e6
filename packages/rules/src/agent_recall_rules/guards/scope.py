"""Where a call acts, and which places a guard reaches: not caches, scratch files or other repositories.

A cache or a leftover, such as `tests/__pycache__`, is reached only by a guard that names it. If a command's
folder cannot be told, as after `cd "$DIR"`, neither `within` nor `branch` holds.
"""

import os

from agent_recall_core.store import git
from agent_recall_rules.guards.globs import (
    TEMPORARY_FOLDER,
    TOP_FOLDER,
    Location,
    change_directory,
    excluded,
    included,
    is_absolute,
    is_cache,
    matches,
)

_TEMPORARY = ("/tmp/", "/var/tmp/", "/var/folders/", "/private/tmp/", "/private/var/", "/dev/shm/")
MAX_READ = 1_000_000


class Scope:
    """A working directory, and the top of the project whose guards are asked.

    If it is `confined`, what happens in another repository is left to that repository's rules.
    """

    def __init__(self, cwd: str, root: str, *, confined: bool) -> None:
        self.cwd = cwd
        self.root = root
        self.confined = confined
        self._locations: dict[str, Location] = {}

    def locate(self, path: str, directory: str = "") -> Location:
        """Where a path lies, for a command that runs in this directory."""
        path = change_directory(directory, path)
        if path not in self._locations:
            location = Location(self._expand_start(path), self.cwd or self.root, self.root)
            # A link from outside, such as macOS's `/tmp`, may lead into the project.
            if location.inside is None and location.resolve_links().inside is not None:
                location = location.resolve_links()
            self._locations[path] = location
        return self._locations[path]

    def covers(self, globs: list[str], location: Location, kind: str = "") -> bool:
        """Whether a guard's `paths` reach the location, for this kind of effect. No globs are all files."""
        is_deleted = kind == "delete"
        if is_deleted and (cache := next(filter(is_cache, location.searched), "")):
            globs = [glob for glob in globs if glob[0] == "!" or _names(glob, cache)]
            if not included(globs) and "!./" not in globs:
                return False
        # A Windows path cannot be compared with a POSIX root, as under WSL.
        is_on_another_system = location.path.startswith("/") != self.root.startswith("/")
        if location.inside is not None or not self.root or is_on_another_system:
            return location.is_in(globs, or_above=is_deleted)
        return not self._works_elsewhere() and self._covers_outside(globs, location, kind)

    def owns(self, location: Location) -> bool:
        """Whether what happens there concerns this project. A place in no repository is the session's."""
        if not self.confined or not self.root or location.inside is not None:
            return True
        return not (self._works_elsewhere() or location.repository)

    def branch_of(self, top: str) -> str:
        """The branch of the working tree at this folder, or "" if it has none."""
        folder = top and git.folder_at(top)
        return folder and read_small_file(f"{folder}/HEAD").partition("refs/heads/")[2].strip()

    def is_on_branch(self, names: list[str], location: Location) -> bool:
        """Whether one of these branches is checked out there before the call."""
        return any(matches(name, self.branch_of(location.repository)) for name in names)

    def _covers_outside(self, globs: list[str], location: Location, kind: str) -> bool:
        wanted, is_deleted = included(globs), kind == "delete"
        if not wanted and "!./" in globs:  # the guard is about what lies outside
            return location.is_in(globs)
        reaching = [glob for glob in wanted if is_absolute(glob)]
        if top := location.repository:
            if not self.confined and Location(location.path, top, top).is_in(globs, or_above=is_deleted):
                return True
            reaching += [glob for glob in wanted if glob.partition("/")[0] == top.rpartition("/")[2]]
        elif _is_setting(location):
            reaching += [glob for glob in wanted if kind == "read" or not glob.startswith(("*", "re:"))]
        elif kind == "read" and not _is_temporary(location):  # a secret leaks wherever it lies
            reaching = wanted
        return bool(reaching) and location.is_in(reaching + excluded(globs), or_above=is_deleted)

    def _works_elsewhere(self) -> bool:
        """Whether the session only reaches into the project."""
        return self.confined and self.locate(".").inside is None

    def _expand_start(self, path: str) -> str:
        """Replaces the expansions with which scripts name the project's folder and temporary ones."""
        if path.startswith(TEMPORARY_FOLDER):
            return f"/tmp/unnamed/{path.rpartition(')')[2].partition('/')[2]}"
        for written in TOP_FOLDER:
            if path.startswith(written):
                return (self.locate(".").repository or self.root) + path[len(written) :]
        return path


def read_small_file(path: str) -> str:
    try:
        if not os.path.isfile(path):  # opening a pipe would hang the hook
            return ""
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_READ)
    except (OSError, ValueError):
        return ""


def _names(glob: str, name: str) -> bool:
    """Whether the glob names this file or folder itself, and not only one above it."""
    glob = glob.lower()
    return name in glob or any(part.strip("*") and matches(part, name) for part in glob.split("/"))


def _is_setting(location: Location) -> bool:
    """Whether it is one of the system's files, or a dotfile of the user's."""
    home = os.path.expanduser("~").replace("\\", "/")
    parts = location.path.split("/")
    is_in_a_home = parts[1:2] in (["home"], ["Users"]) and "".join(parts[3:4]).startswith(".")
    return is_in_a_home or location.path.startswith((f"{home}/.", "/etc/"))


def _is_temporary(location: Location) -> bool:
    return location.path.startswith(_TEMPORARY) or "/appdata/local/temp/" in location.path.lower()
