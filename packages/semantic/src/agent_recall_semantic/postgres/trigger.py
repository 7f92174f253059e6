"""Asks for a sync without waiting for it. Writes and hooks load this module, and no other of the mirror."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from contextlib import AbstractContextManager

    from agent_recall_core.plugins import Event, Record, Storage

ELSEWHERE = ".mirror/"
"""Starts the path of a passage that lies on another machine. That machine's name comes next."""
REQUEST = "request"
"""A file that is there from when a sender is started until it is about to look at the store."""
_SENDER_PRESUMED_DEAD_AFTER = 60


class WatchedStorage:
    """Another storage, with a sync after each change."""

    def __init__(self, root: str, inner: Storage) -> None:
        self._root = root
        self._inner = inner

    def write(self, record: Record) -> None:
        self._inner.write(record)
        request_sync(self._root)

    def delete(self, path: str) -> None:
        self._inner.delete(path)
        request_sync(self._root)

    def append_events(self, new: Sequence[Event]) -> None:
        self._inner.append_events(new)
        # The start of a session is the occasion to carry what was edited by hand since the last.
        if any(event.type in ("forgotten", "started") for event in new):
            request_sync(self._root)

    def forget_elsewhere(self, memory_id: str) -> str | None:
        from agent_recall_semantic.postgres.setup import forget_remote

        return "the Postgres mirror" if forget_remote(self._root, memory_id) else None

    def locate(self, path: str) -> str:
        if path.startswith(ELSEWHERE):
            return path.removeprefix(ELSEWHERE).replace("/", ":", 1)
        return self._inner.locate(path)

    def read(self, path: str) -> Record | None:
        return None if path.startswith(ELSEWHERE) else self._inner.read(path)

    def scan(self, folder: str = "") -> dict[str, int]:
        return self._inner.scan(folder)

    def stamp(self, path: str) -> int | None:
        return self._inner.stamp(path)

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        return self._inner.read_events(path, bookmark)

    def lock(self) -> AbstractContextManager[None]:
        return self._inner.lock()


def state_file(root: str, name: str) -> str:
    """In the part of the store that git ignores."""
    return os.path.join(root, ".local", "postgres", name)


def age(path: str) -> float:
    """Seconds since a file was written; infinite if there is none."""
    try:
        return abs(time.time() - os.stat(path).st_mtime)
    except OSError:
        return float("inf")


def touch(path: str) -> None:
    os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
    os.utime(path)


def request_sync(root: str) -> None:
    """Start a sender, unless one is on its way. A request that fails loses nothing: any later one serves."""
    request = state_file(root, REQUEST)
    if age(request) > _SENDER_PRESUMED_DEAD_AFTER:
        with suppress(OSError, RuntimeError):
            touch(request)
            _start_sender(root)


def _start_sender(root: str) -> None:
    import subprocess
    import threading

    sender = subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.sender", root],
        cwd=root,
        # A client waits until everything that holds its hook's output has ended.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
    threading.Thread(target=sender.wait, daemon=True).start()  # Or a server would collect zombies.
