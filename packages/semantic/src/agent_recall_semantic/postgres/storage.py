"""The storage while the mirror is on. Hooks load this module, so it stays light."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_semantic.postgres import ELSEWHERE
from agent_recall_semantic.postgres.trigger import request_sync

if TYPE_CHECKING:
    from collections.abc import Sequence
    from contextlib import AbstractContextManager

    from agent_recall_core.plugins import Event, Record, Storage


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
