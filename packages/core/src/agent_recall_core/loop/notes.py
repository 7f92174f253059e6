"""The notes that the hooks of one session leave for each other, a JSON line each."""

import json
import os
import time
from typing import Any

from agent_recall_core.store import files, layout

TURN, TURN_END, BRIEFING = "turn", "turn_end", "briefing"
"""The notes that mark a prompt of the user's, an answer that was let go, and a fresh context."""
_KEPT_SECONDS = 60 * 24 * 60 * 60


class Notes:
    """Only the lines that are asked for are parsed, so that a long session is no slower."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._data = b"\n" + files.read_from(path, 0)

    def __bool__(self) -> bool:
        return len(self._data) > 1

    def add(self, name: str, value: object) -> None:
        """Append, so that parallel hooks lose nothing."""
        line = json.dumps({name: value})
        self._data += f"\n{line}\n".encode()
        files.append_lines(self._path, [line], durable=False)

    def all(self, name: str, *, since: tuple[str, ...] = ()) -> list[Any]:
        """The values under a name, oldest first; with `since`, those after the last such mark."""
        start = max((self._data.rfind(_opening(mark)) + 1 for mark in since), default=0)
        values = []
        while (start := self._data.find(_opening(name), start) + 1) > 0:
            values += self._value_at(start, name)
        return values

    def last(self, name: str, default: Any) -> Any:
        start = self._data.rfind(_opening(name)) + 1
        return next(iter(self._value_at(start, name)), default) if start else default

    def _value_at(self, start: int, name: str) -> list[Any]:
        line = self._data[start : self._data.find(b"\n", start)]
        return [row[name] for row in files.json_lines(line) if name in row]


def prune(root: str) -> None:
    """Delete the files of sessions that ended long ago."""
    folder, oldest = os.path.join(root, layout.SESSIONS), time.time() - _KEPT_SECONDS
    for name in files.names_in(folder):
        path = os.path.join(folder, name)
        try:
            if os.path.getmtime(path) < oldest:
                files.remove(path)
        except OSError:
            continue  # A parallel session was first.


def _opening(name: str) -> bytes:
    return b'\n{"%s": ' % name.encode()
