"""Tells a long-running process that no file has changed, so that it need not look at each of them."""

import os
import weakref
from collections.abc import Callable

from watchdog import events
from watchdog.observers import Observer

from agent_recall_core.store import files, layout

_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class Watch:
    def __init__(self, root: str) -> None:
        """Raises OSError where the system cannot watch this folder."""
        if _has_links(root):
            raise OSError("A change behind a symbolic link is not reported.")
        self._root, self._process = os.path.realpath(root), os.getpid()
        self._seen = _Collector(self._root)
        self._observer = Observer()
        # Folder by folder, since each write to the index would otherwise be reported too.
        folders = [os.path.join(self._root, name) for name in files.names_in(root) if name != layout.EVENTS]
        for folder in (self._root, *filter(os.path.isdir, folders)):
            self._observer.schedule(self._seen, folder, recursive=folder != self._root, event_filter=_CHANGES)
        self.stop: Callable[[], object] = weakref.finalize(self, _stop, self._observer.stop, self._process)
        self._observer.start()

    @property
    def is_reliable(self) -> bool:
        """False after a fork, and once a folder or a link has appeared: its files may go unreported."""
        threads = (self._observer, *self._observer.emitters)
        return (
            self._process == os.getpid()
            and all(each.is_alive() for each in threads)
            and not self._seen.is_lost
        )

    def take(self) -> list[str]:
        """The paths that were touched since the last call."""
        return [self._seen.paths.pop() for _ in range(len(self._seen.paths))]


class _Collector(events.FileSystemEventHandler):
    def __init__(self, root: str) -> None:
        self._root = root
        self.paths: set[str] = set()
        self.is_lost = False

    def dispatch(self, event: events.FileSystemEvent) -> None:
        for changed in map(os.fsdecode, filter(None, (event.src_path, event.dest_path))):
            path = changed[len(self._root) + 1 :].replace(os.sep, "/")
            if "/." in f"/{path}":
                continue
            if not event.is_directory and not os.path.islink(changed):
                self.paths.add(path)
            elif event.event_type != events.EVENT_TYPE_MODIFIED:
                self.is_lost = True


def _stop(stop: Callable[[], None], process: int) -> None:
    if process == os.getpid():  # A forked child shares the parent's watches, and has none of its threads.
        stop()


def _has_links(folder: str) -> bool:
    with os.scandir(folder) as entries:
        visible = (entry for entry in entries if entry.name[0] != ".")
        return any(entry.is_symlink() or (entry.is_dir() and _has_links(entry.path)) for entry in visible)
