"""A project's pause, during which no guard is checked and nothing is captured. It stays on its machine."""

import os
import time

from agent_recall_core.store import files, layout


def minutes_left(root: str, project: str) -> int:
    """0 if the project is not paused."""
    end = files.read(_path(root, project)) or b""
    return max(-int((time.time() - int(end)) // 60), 0) if end.isdigit() else 0


def start(root: str, project: str, minutes: float) -> None:
    files.write(_path(root, project), b"%d" % (time.time() + minutes * 60))


def end(root: str, project: str) -> None:
    files.remove(_path(root, project))


def _path(root: str, project: str) -> str:
    return os.path.join(root, layout.LOCAL, "paused", project)
