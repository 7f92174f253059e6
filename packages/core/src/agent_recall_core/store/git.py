"""Finds git's folder without starting git, and starts git for what only it can tell."""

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


def environment() -> dict[str, str]:
    """This process's, less the variables that lead to another repository inside one of git's own hooks."""
    inherited = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
    return {name: value for name, value in os.environ.items() if name not in inherited}


def run(folder: str, *arguments: str, stdin: str = "", timeout: float = 20) -> bytes | None:
    """Git's output; None if it fails or is not installed. It never fetches."""
    import subprocess

    try:
        done = subprocess.run(
            ["git", "-C", folder, "-c", "protocol.allow=never", "-c", "log.showSignature=false", *arguments],
            input=stdin.encode(),
            capture_output=True,
            env=environment(),
            timeout=timeout,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout


def words(folder: str, *arguments: str) -> list[str]:
    return os.fsdecode(run(folder, *arguments) or b"").split()


def paths(folder: str, *arguments: str) -> list[str]:
    """The output of a command that was given `-z`."""
    return [path for path in os.fsdecode(run(folder, *arguments) or b"").split("\0") if path]
