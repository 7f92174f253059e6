"""A storage plugin that keeps records and events in this process, for tests and short-lived agents."""

import itertools
import json
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from agent_recall_core.plugins import Event, Record, Storage, StoreError, hookimpl

_LOG = "events/log.jsonl"


class InMemory:
    """The plugin. Clients that are given one instance, and its `root`, share their memories."""

    def __init__(self) -> None:
        self.storage: Storage = _InMemoryStorage()
        self.root = tempfile.mkdtemp(prefix="agent-recall-")
        """A private folder for what core keeps beside any storage, such as the index. It goes with us."""
        weakref.finalize(self, shutil.rmtree, self.root, ignore_errors=True)

    @hookimpl
    def open_storage(self, root: str) -> Storage:
        if root != self.root:
            raise StoreError(
                f"InMemory would replace the index of the store at {root}. "
                "Use `AgentRecall.in_memory()`, or pass the plugin's own `root`."
            )
        return self.storage


class _InMemoryStorage:
    def __init__(self) -> None:
        self._records: dict[str, tuple[str, str, float]] = {}
        self._events: list[Event] = []
        self._stamps: dict[str, int] = {}
        self._next_stamps = itertools.count(1)
        # Only writers take it: a reader may hold the index while a writer waits for that.
        self._lock = threading.RLock()

    def scan(self, folder: str = "") -> dict[str, int]:
        prefix = f"{folder}/" if folder else ""
        return {path: stamp for path, stamp in self._stamps.copy().items() if path.startswith(prefix)}

    def stamp(self, path: str) -> int | None:
        return self._stamps.get(path)

    def read(self, path: str) -> Record | None:
        if (stored := self._records.get(path)) is None:
            return None
        body, meta, modified = stored
        return Record(path, body, json.loads(meta), modified)

    def write(self, record: Record) -> None:
        with self._lock:
            self._records[record.path] = (record.body, json.dumps(dict(record.meta)), time.time())
            self._stamps[record.path] = next(self._next_stamps)

    def delete(self, path: str) -> None:
        with self._lock:
            self._records.pop(path, None)
            self._stamps.pop(path, None)

    def append_events(self, new: Sequence[Event]) -> None:
        if new:
            self._events.extend(new)
            self._stamps[_LOG] = next(self._next_stamps)

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        if path != _LOG:
            return None
        start = int(bookmark or 0)
        added = self._events[start:]
        return added, str(start + len(added))

    def lock(self) -> AbstractContextManager[Any]:
        return self._lock

    def locate(self, path: str) -> str:
        return f"memory:{path}"
