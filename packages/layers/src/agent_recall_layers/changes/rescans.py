"""Spares a large store most looks at every file.

A server has the system report changes, and looks at every file only once a minute. So an edit that another
machine makes on a network drive may take that long to show.
"""

from __future__ import annotations

import math
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from agent_recall_core.index import sync
from agent_recall_core.index.rescans import Rescans
from agent_recall_core.store import layout

if TYPE_CHECKING:
    from collections.abc import Callable

    from agent_recall_core.api import Store
    from agent_recall_layers.changes.watch import Watch

T = TypeVar("T")

# A network drive may not report what another machine changed.
_EVERY_WHEN_WATCHED = 60.0
_WORTH_WATCHING = 2000


class FewerRescans(Rescans):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._watch: Watch | None = None
        self._no_watch_until = -math.inf

    def is_due(self) -> bool:
        if self._watch and self._watch.is_reliable:
            has_news = any(map(self._is_news, self._watch.take()))
            return has_news or time.monotonic() - self.last > _EVERY_WHEN_WATCHED
        if super().is_due() and not self.is_demanded:
            self._start_watching()
        return super().is_due()

    def close(self) -> None:
        if self._watch:
            self._watch.stop()
        self._watch = None
        super().close()

    def answer_quickly(self, project: str, ask: Callable[[], T]) -> T:
        """It sees every file that was added or removed, and every edit of a record that `ask` was given."""
        from agent_recall_layers.changes import folders

        index = self._store.index
        if not (index.is_built() and index.path_at(folders.FILES_CHECKED)):
            return ask()
        index.catch_up_on(*folders.changes(index, self._store.root, project))
        with index.as_it_stands() as given:
            answer = ask()
        if not any(map(index.is_stale, given)):
            return answer
        self.demand()
        return ask()

    def _is_news(self, path: str) -> bool:
        """Whether it is not as it was indexed. Our own writes are, whichever process made them."""
        is_view = path.endswith(".md") and not layout.is_record(path)
        return (
            sync.is_text(path) and not is_view and not sync.is_log(path) and self._store.index.is_stale(path)
        )

    def _start_watching(self) -> None:
        """Only a process that outlives a scan gets here, and only a large store is worth the threads."""
        self.close()
        if time.monotonic() < self._no_watch_until:
            return
        sample = self._store.index.path_at(_WORTH_WATCHING)
        # Another plugin's storage may keep its records elsewhere.
        if sample and os.path.isfile(os.path.join(self._store.root, sample)):
            from agent_recall_layers.changes.watch import Watch

            with suppress(OSError):
                self._watch = Watch(self._store.root)
        if not self._watch:
            self._no_watch_until = time.monotonic() + _EVERY_WHEN_WATCHED
