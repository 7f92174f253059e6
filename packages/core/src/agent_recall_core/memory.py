"""The application objects: a Store, and a Memory, which is a store as one project sees it."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from agent_recall_core import clock, projects
from agent_recall_core.errors import StoreError
from agent_recall_core.loader.manager import Plugins
from agent_recall_core.records import Event, Record, new_id
from agent_recall_core.store import config, files, layout, pulls

if TYPE_CHECKING:
    from agent_recall_core.index.index import Index
    from agent_recall_core.types.contracts import Storage


READERS_WAIT = 3.0
"""How many seconds a recall or a briefing gives to an index that is behind, before it answers from it."""
_PULL_SECONDS = 1
"""How long a running program goes without looking for a git pull."""


class Store:
    """A root folder with its plugins, storage and index. Each is opened when it is first needed."""

    def __init__(
        self,
        root: str | os.PathLike[str] | None = None,
        plugins: Iterable[object] | Plugins = (),
        patience: float = 30,
        indexing_budget: float = float("inf"),
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        """`patience` is how many seconds a write waits for other writers.

        `indexing_budget` is how many a reader spends on an index that is behind. The next goes on from there.
        `progress` is told, as it catches up, how many files are done and of how many.
        """
        self.root = layout.find_root(root)
        given = plugins if isinstance(plugins, Plugins) else Plugins(self.root, plugins)
        self.plugins = given.for_store(self.root)
        self.session = new_id()
        """Under which operations count a rule as shown. Each `session_start` begins a new one."""
        self._indexes_writes = True
        self._patience = patience
        self._indexing_budget = indexing_budget
        self._progress = progress
        self._looked_for_pulls = -math.inf
        self._pull_stamp: list[int] = []

    @cached_property
    def storage(self) -> Storage:
        storage: Storage = self.plugins.first_or_raise(
            "open_storage", root=self.root, patience=self._patience
        )
        self.plugins.note_storage(keeps_files=self._is_under_root(storage))
        return storage

    @property
    def keeps_files(self) -> bool:
        """Whether the records are files under the root, and not kept elsewhere by a plugin."""
        return self._is_under_root(self.storage)

    def _is_under_root(self, storage: Storage) -> bool:
        return storage.locate(layout.PROJECTS) == os.path.join(self.root, layout.PROJECTS)

    @cached_property
    def index(self) -> Index:
        from agent_recall_core.index.index import Index
        from agent_recall_core.index.rescans import Rescans

        rescans = None
        for layer in self.plugins.layers:
            with self.reporting(f"layer {layer.name}"):
                rescans = rescans or layer.rescans(self)
        rescans = rescans or Rescans()
        return Index(self.root, self.storage, rescans, self._patience, self._indexing_budget, self._progress)

    def catch_up(self, *, if_older_than: float = 0) -> list[int]:
        """Put right what a git pull has mixed. Returns a stamp that changes with each pull."""
        if time.monotonic() - self._looked_for_pulls >= if_older_than:
            self._looked_for_pulls = time.monotonic()
            if pulls.has_news(self.root):
                for layer in self.plugins.layers:
                    with self.reporting(f"layer {layer.name}"):
                        layer.after_pull(self)
            self._pull_stamp = pulls.stamp(self.root)
        return self._pull_stamp

    def read_all(self, paths: Iterable[str]) -> Iterator[Record]:
        """The records at these paths, each read when it is reached. A missing one is left out."""
        return filter(None, map(self.storage.read, paths))

    def holders(self, memory_id: str) -> list[Record]:
        """The records that hold a memory, as a whole or as one of their sections."""
        return list(self.read_all(self.index.paths_of(memory_id) or self.index.paths(id=memory_id)))

    def create(self, folder: str, name: str, body: str, meta: Mapping[str, object]) -> Record:
        """Write a new record with a new id. It never takes the place of another."""
        memory_id = new_id()
        # The id's tail keeps names apart on two machines that later merge.
        paths = (f"{folder}/{name}-{tail}.md" for tail in (memory_id[-4:], memory_id))
        with self.storage.lock():
            path = next(path for path in paths if self.storage.stamp(path) is None)
            return self.save(Record(path, body, {"id": memory_id, "created": clock.now(), **meta}))

    def save(self, record: Record) -> Record:
        """Write a record, free of secrets, and return it as written."""
        record = self._redacted(record)
        if not self._indexes_writes and "index" not in vars(self):
            self.storage.write(record)
            return record
        index = self.index  # If it cannot be had, nothing is written.
        self.storage.write(record)
        index.update(record.path)
        return record

    @contextmanager
    def indexing_later(self) -> Iterator[None]:
        """Spare a hook the opening of the index. The next reader takes in what is saved meanwhile."""
        self._indexes_writes = False
        try:
            yield
        finally:
            self._indexes_writes = True

    def _redacted(self, record: Record) -> Record:
        """What the file holds already was written by a person, and stays as they wrote it."""
        from agent_recall_core.text.redact import redact, redact_data

        clean = record._replace(body=redact(record.body), meta=redact_data(dict(record.meta)))
        old = self.storage.read(record.path) if clean != record else None
        if old is None:
            return clean
        kept = old.body if record.body.startswith(old.body) else ""
        theirs = {name: value for name, value in record.meta.items() if old.meta.get(name) == value}
        return clean._replace(body=kept + redact(record.body[len(kept) :]), meta={**clean.meta, **theirs})

    def save_as(self, record: Record, path: str) -> Record:
        """Write a record at another path too, with the comments and layout of its file. Hold the lock."""
        source = self.storage.locate(record.path)
        is_file = os.path.isfile(source) and os.path.basename(source) == record.path.rpartition("/")[2]
        if is_file and self.storage.stamp(path) is None:
            files.write(self.storage.locate(path), files.read(source) or b"")
        return self.save(record._replace(path=path))

    def records(self, folder: str = "") -> Iterator[Record]:
        """Every record below a folder, in the order of their paths."""
        for path in sorted(self.storage.scan(folder)):
            if layout.is_record(path) and path != "palace/log.md" and (record := self.storage.read(path)):
                yield record

    def delete(self, path: str) -> None:
        self.storage.delete(path)
        self.index.update(path)

    def log(self, events: Sequence[Event]) -> None:
        if events:
            self.storage.append_events(events)

    def stays_local(self) -> Callable[[str], bool]:
        """A function that tells by its path whether a record must not leave this machine."""

        @cache
        def is_shared(project: str) -> bool:
            try:
                return str(config.values(self.root, project).get("exchanges")).strip().lower() == "shared"
            except StoreError:
                return False

        return lambda path: layout.is_exchange(path) and not is_shared(layout.project_of(path))

    def config(self, section: str) -> dict[str, Any]:
        """A plugin's own section of `config.json`, which only the owner reads and git ignores."""
        return config.read_config(self.root, section)

    def configure(self, section: str, values: Mapping[str, object]) -> None:
        """Replace such a section. No values remove it."""
        with self.storage.lock():
            config.save_section(self.root, section, values)

    def report(self, source: str, error: BaseException | str) -> None:
        """Note a failure on stderr, and keep it for `doctor` and the next briefing. Never raises."""
        self.plugins.report(source, error)

    @contextmanager
    def reporting(self, source: str) -> Iterator[None]:
        """Report a plugin's failure and go on, unless the store itself failed."""
        try:
            yield
        except StoreError:
            raise
        except (Exception, SystemExit) as error:
            self.report(source, error)

    def close(self) -> None:
        self._looked_for_pulls = -math.inf
        if "index" in vars(self):
            self.index.close()


class Memory:
    """What every operation works on."""

    def __init__(
        self,
        store: Store,
        project: str | projects.Project | None = None,
        cwd: str | os.PathLike[str] | None = None,
    ) -> None:
        self.store = store
        self.cwd = os.path.abspath(cwd) if cwd else projects.working_directory()
        self._pull_stamp = store.catch_up(if_older_than=_PULL_SECONDS)
        if not isinstance(project, projects.Project):
            project = projects.resolve(store.plugins, project, self.cwd)
        self._place = project

    @property
    def place(self) -> projects.Project:
        before, self._pull_stamp = self._pull_stamp, self.store.catch_up(if_older_than=_PULL_SECONDS)
        is_pulled = before != self._pull_stamp and self._place.follows_folder
        # Until our first write, another repository of the same name may claim the folder.
        if is_pulled or projects.is_unsettled(self.store.root, self._place):
            self._place = projects.at(self.store.plugins, self._place.top)
        return self._place

    @place.setter
    def place(self, place: projects.Project) -> None:
        self._place = place

    @property
    def project(self) -> str:
        return self.place.slug

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock, with the project's folder claimed. Read `project` only inside."""
        with self.store.storage.lock():
            self._place = projects.claim(self.store.plugins, self.place)
            yield
