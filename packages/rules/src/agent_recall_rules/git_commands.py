"""Starts git, for what its files alone cannot tell."""

import os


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
