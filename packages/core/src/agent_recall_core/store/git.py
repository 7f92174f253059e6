"""Finds git's folder and reads its files, without starting git."""

import os


def folder_at(top: str) -> str:
    """The git folder of a working tree that starts exactly here; or empty."""
    folder = os.path.join(top, ".git")
    if not os.path.exists(folder):
        return ""
    pointer = read(folder).partition("gitdir:")[2].strip()
    return os.path.join(top, pointer) if pointer else folder


def folder_around(path: str) -> str:
    top = os.path.realpath(path)
    while not (folder := folder_at(top)) and top != os.path.dirname(top):
        top = os.path.dirname(top)
    return folder


def common_folder(folder: str) -> str:
    """The git folder that holds the refs and the config, which a repository's worktrees share."""
    return os.path.join(folder, read(os.path.join(folder, "commondir")).strip())


def is_in_git(root: str) -> bool:
    """Whether another copy of the store may choose the same name for another file."""
    return bool(folder_around(root))


def read(path: str) -> str:
    """One of git's own files; empty if it cannot be read."""
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""
