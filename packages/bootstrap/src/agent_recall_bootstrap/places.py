"""Where projects and Claude Code's files are usually kept."""

import os
from collections.abc import Iterable, Iterator

_CODE_FOLDERS = ("Projects", "projects", "work", "code", "dev", "src", "repos", "github")
DEPTH = 3
_NEVER_ENTERED = frozenset({"node_modules", "vendor", "venv", "site-packages", "target", "build", "dist"})


def claude_folder(home: str) -> str:
    return os.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(home, ".claude")


def candidate_folders(home: str, given: Iterable[str], depth: int = DEPTH) -> list[str]:
    """The folders that may be a project's top: the given ones, and those in the usual places."""
    starts = [*given, *(os.path.join(home, name) for name in _CODE_FOLDERS)]
    found = (folder for start in starts for folder in _descend(os.path.realpath(start), depth))
    return list(dict.fromkeys(found))


def _descend(folder: str, depth: int) -> Iterator[str]:
    try:
        with os.scandir(folder) as entries:
            inner = sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    except OSError:
        return
    yield folder
    if depth and not os.path.exists(os.path.join(folder, ".git")):
        for name in inner:
            if not name.startswith(".") and name not in _NEVER_ENTERED:
                yield from _descend(os.path.join(folder, name), depth - 1)
