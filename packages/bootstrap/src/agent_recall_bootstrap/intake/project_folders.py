"""Where projects are usually kept."""

import os
from collections.abc import Iterable, Iterator

from agent_recall_bootstrap.folders import VENDORED, subfolders

DEPTH = 3
_CODE_FOLDERS = ("Projects", "projects", "work", "code", "dev", "src", "repos", "github")


def candidate_folders(home: str, given: Iterable[str], depth: int) -> list[str]:
    """The folders that may be a project's top: the given ones, and those in the usual places."""
    starts = map(os.path.realpath, [*given, *(os.path.join(home, name) for name in _CODE_FOLDERS)])
    # Where case is ignored, `Projects` and `projects` are one folder.
    distinct = {_identity(start): start for start in starts if os.path.isdir(start)}
    return list(dict.fromkeys(folder for start in distinct.values() for folder in _descend(start, depth)))


def _identity(folder: str) -> object:
    status = os.stat(folder)
    return (status.st_dev, status.st_ino) if status.st_ino else folder


def _descend(folder: str, depth: int) -> Iterator[str]:
    yield folder
    if depth and not os.path.exists(os.path.join(folder, ".git")):
        for inner in subfolders(folder, skip=VENDORED):
            yield from _descend(inner, depth - 1)
