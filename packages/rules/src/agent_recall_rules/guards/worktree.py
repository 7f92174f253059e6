"""Asks git about changes that no tool call showed, such as those of a generator that the agent ran."""

import os

from agent_recall_rules import git_commands
from agent_recall_rules.guards.globs import Location

_TIMEOUT = 2


def has_changed_since(top: str, globs: list[str], since: float) -> bool:
    """Whether a file under these globs was written after that time, whether or not it is committed."""
    if not since or not os.path.exists(os.path.join(top, ".git")):
        return False
    uncommitted = [entry[3:] for entry in _git(top, "status", "-z", "--porcelain", "--no-renames", "-uall")]
    committed = _git(top, "log", "-z", f"--since=@{since:.0f}", "--max-count=50", "--name-only", "--format=")
    files = (Location(path.strip("\n"), top, top) for path in {*uncommitted, *committed} if path)
    return any(file.is_in(globs) and _modified(file.path) >= since for file in files)


def _git(top: str, *arguments: str) -> list[str]:
    # A repository's own settings could name a program to run.
    output = git_commands.run(
        top, "-c", "core.fsmonitor=false", "--no-optional-locks", *arguments, timeout=_TIMEOUT
    )
    return os.fsdecode(output or b"").split("\0")


def _modified(path: str) -> float:
    try:
        return os.path.getmtime(path)
    except OSError:
        return 0
