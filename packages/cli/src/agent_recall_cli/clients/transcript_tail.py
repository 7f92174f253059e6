"""Looks up in a client's transcript what its hook payloads leave out."""

import os
from collections.abc import Callable

from agent_recall_cli.clients.base import Fields, decoded

_WINDOW = 512 << 10


def last_row(path: str, clue: bytes, is_wanted: Callable[[Fields], bool]) -> Fields:
    """The last JSON line near the end that holds the clue and is wanted; empty if there is none."""
    data = _read(path, from_end=True)
    end = len(data)
    while (found := data.rfind(clue, 0, end)) >= 0:
        end = data.rfind(b"\n", 0, found) + 1
        row = decoded(data[end:].partition(b"\n")[0])
        if row and is_wanted(row):
            return row
    return {}


def first_row(path: str) -> Fields:
    return decoded(_read(path, from_end=False).partition(b"\n")[0])


def _read(path: str, *, from_end: bool) -> bytes:
    try:
        if not os.path.isfile(path):  # Opening a pipe would hang the hook.
            return b""
        with open(path, "rb") as file:
            file.seek(max(os.fstat(file.fileno()).st_size - _WINDOW, 0) if from_end else 0)
            return file.read(_WINDOW)
    except (OSError, ValueError):
        return b""
