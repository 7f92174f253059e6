"""Finds changed files without a look at each one, for the briefing of a large store.

A folder's own stamp changes when a file is added to it, renamed or deleted. Only an edit in place leaves
no sign there, so the smaller folders are checked file by file.
"""

import os
import time
from typing import NamedTuple

from agent_recall_core.index.queries import Queries
from agent_recall_core.index.sync import is_text
from agent_recall_core.store import files, layout

FILES_CHECKED = 1500
# A folder that has only just changed may change again within one tick of the file system's clock.
_SETTLED_AFTER = 2.0
_LAST = "\U0010ffff"


class Folder(NamedTuple):
    path: str
    """With a slash at the end, or empty for the root."""
    stamp: int
    size: int


def changes(index: Queries, root: str, project: str) -> tuple[list[str], list[Folder]]:
    """The paths that differ from the index, and the folders to note once those are indexed."""
    known = {row[0]: Folder(*row) for row in index.folders()}
    pending = sorted(known.values(), key=lambda each: (_is_foreign(each, project), each.size), reverse=True)
    pending += [] if "" in known else [Folder("", 0, 0)]
    changed: list[str] = []
    folders: list[Folder] = []
    checks_left = FILES_CHECKED
    while pending:
        folder = pending.pop()
        stamp = _stamp(os.path.join(root, folder.path))
        if stamp and stamp == folder.stamp and folder.size > checks_left:
            continue
        entries, inner = _listing(root, folder.path)
        is_checked = len(entries) <= checks_left
        checks_left -= len(entries) if is_checked else 0
        indexed = _indexed(index, folder.path, inner)
        changed += entries.keys() ^ indexed.keys()
        if is_checked:
            changed += [
                path for path in entries.keys() & indexed.keys() if _differs(entries[path], indexed[path])
            ]
        pending += [
            Folder(path, 0, 0) for path in inner if path not in known and _may_enter(index, root, path)
        ]
        if stamp is None or (stamp, len(entries)) != (folder.stamp, folder.size) or folder.path not in known:
            folders.append(Folder(folder.path, stamp or 0, -1 if stamp is None else len(entries)))
    return changed, folders


def _is_foreign(folder: Folder, project: str) -> bool:
    return layout.project_of(folder.path) not in (project, layout.GLOBAL)


def _stamp(folder: str) -> int | None:
    """None if the folder is gone, and 0 while its stamp cannot be relied on."""
    try:
        status = os.stat(folder)
    except OSError:
        return None
    return files.stamp(status) if abs(time.time() - status.st_ctime) > _SETTLED_AFTER else 0


def _listing(root: str, folder: str) -> tuple[dict[str, os.DirEntry[str]], list[str]]:
    """The files in a folder, by path, and the folders in it."""
    entries, inner = {}, []
    try:
        with os.scandir(os.path.join(root, folder)) as listed:
            for entry in listed:
                if entry.name[0] == "." or not is_text(entry.name):
                    continue
                if entry.is_dir():
                    inner.append(f"{folder}{entry.name}/")
                else:
                    entries[folder + entry.name] = entry
    except OSError:
        return {}, []
    return entries, sorted(inner)


def _indexed(index: Queries, folder: str, inner: list[str]) -> dict[str, int]:
    """The stamps that the index has below a folder, but for those in its `inner` folders."""
    starts, ends = [folder, *(path + _LAST for path in inner)], [*inner, folder + _LAST]
    stamps: dict[str, int] = {}
    for bounds in zip(starts, ends, strict=True):
        stamps.update(index.stamps(*bounds))
    return stamps


def _differs(entry: os.DirEntry[str], stamp: int) -> bool:
    try:
        return files.stamp(entry.stat()) != stamp
    except OSError:
        return True


def _may_enter(index: Queries, root: str, folder: str) -> bool:
    """Whether to go into a folder. A link is followed only if a full scan has found files behind it."""
    if not os.path.islink(os.path.join(root, folder[:-1])):
        return True
    return bool(index.stamps(folder, folder + _LAST))
