"""Decides when every file has to be looked at again.

A server on a large store has the system report changes, and looks at every file only once a minute. So an
edit that another machine makes on a network drive may take that long to show.
"""

from __future__ import annotations

import math
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from agent_recall_core.index import sync
from agent_recall_core.store import layout

if TYPE_CHECKING:
    import sqlite3

    from agent_recall_core.index.watch import Watch
    from agent_recall_core.types.contracts import Storage

_EVERY = 1.0
# A network drive may not report what another machine changed.
_EVERY_WHEN_WATCHED = 60.0
_WORTH_WATCHING = 2000


class Rescans:
    def __init__(self, root: str, storage: Storage) -> None:
        self._root, self._storage = root, storage
        self._last = -math.inf
        self._watch: Watch | None = None
        self._no_watch_until = -math.inf

    def demand(self) -> None:
        self._last = -math.inf

    def note(self) -> None:
        """A scan has just ended."""
        self._last = time.monotonic()

    def is_due(self, db: sqlite3.Connection) -> bool:
        waited = time.monotonic() - self._last
        if self._watch and self._watch.is_reliable:
            return self._has_news(db, self._watch.take()) or waited > _EVERY_WHEN_WATCHED
        if _EVERY < waited < math.inf:
            self._start_watching(db)
        return waited > _EVERY

    def close(self) -> None:
        if self._watch:
            self._watch.stop()
        self._watch, self._last = None, -math.inf

    def _has_news(self, db: sqlite3.Connection, paths: list[str]) -> bool:
        """Whether any of these is not as it was indexed. Our own writes are, whichever process made them."""
        for path in paths:
            is_view = path.endswith(".md") and not layout.is_record(path)
            is_indexed = sync.is_text(path) and not is_view and not sync.is_log(path)
            if is_indexed and sync.is_stale(db, self._storage, path):
                return True
        return False

    def _start_watching(self, db: sqlite3.Connection) -> None:
        """Only a process that outlives a scan gets here, and only a large store is worth the threads."""
        self.close()
        if time.monotonic() < self._no_watch_until:
            return
        sample = db.execute("SELECT path FROM records LIMIT 1 OFFSET ?", [_WORTH_WATCHING]).fetchone()
        # Another plugin's storage may keep its records elsewhere.
        if sample and os.path.isfile(os.path.join(self._root, sample[0])):
            from agent_recall_core.index.watch import Watch

            with suppress(OSError):
                self._watch = Watch(self._root)
        if not self._watch:
            self._no_watch_until = time.monotonic() + _EVERY_WHEN_WATCHED
