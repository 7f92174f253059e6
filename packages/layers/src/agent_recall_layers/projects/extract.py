"""`project_extract`: one project as a store of its own, for whatever is to leave this machine.

A page that is rendered from it cannot show another project, whichever operations it calls.
"""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

from agent_recall_core import projects
from agent_recall_core.api import Event, Memory, Record, Store, StoreError
from agent_recall_core.index.passages import record_id
from agent_recall_core.plugins import hookimpl
from agent_recall_core.store import layout
from agent_recall_core.types.contracts import Storage
from agent_recall_layers.awareness import strength
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force
from agent_recall_rules.operations.scope import require_project


@contextmanager
def project_extract(memory: Memory) -> Iterator[Memory]:
    """A read-only view of the project's memories, its own insights, and the global rules that bind it."""
    require_project(memory)
    memory.store.index.refresh(force=True)
    with (
        tempfile.TemporaryDirectory(prefix="agent-recall-") as root,
        closing(Store(root, [_Extract(memory)])) as store,
    ):
        yield Memory(store, projects.Project(memory.project, is_named=True), memory.cwd)


class _Extract:
    """A storage, and the plugin that opens it."""

    def __init__(self, memory: Memory) -> None:
        store, self._project = memory.store, memory.project
        self._source, self._stays_local = store.storage, store.stays_local()
        binding = in_force(rulebook.load(store, self._project))
        shared = [*(_without_history(rule) for rule in binding if not rule.project), *_own_insights(memory)]
        self._shared = {record.path: record for record in shared}
        self._own_ids = {entry.id for entry in store.index.latest(project=self._project)}
        self._own_ids |= {record_id(each) for each in shared if layout.kind_of(each.path) == "insight"}

    @hookimpl
    def open_storage(self) -> Storage:
        return self

    def scan(self, folder: str = "") -> dict[str, int]:
        return {path: stamp for path, stamp in self._source.scan(folder).items() if self._includes(path)}

    def stamp(self, path: str) -> int | None:
        return self._source.stamp(path) if self._includes(path) else None

    def read(self, path: str) -> Record | None:
        return self._source.read(path) if self._is_own(path) else self._shared.get(path)

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        found = self._source.read_events(path, bookmark)
        return found and (list(filter(self._happened_here, found[0])), found[1])

    def locate(self, path: str) -> str:
        return path

    def lock(self) -> AbstractContextManager[None]:
        return nullcontext()

    def write(self, record: Record) -> None:
        raise StoreError("A project's extract is read-only.")

    def delete(self, path: str) -> None:
        raise StoreError("A project's extract is read-only.")

    def append_events(self, new: Sequence[Event]) -> None:
        raise StoreError("A project's extract is read-only.")

    def _includes(self, path: str) -> bool:
        is_log = path.startswith(f"{layout.EVENTS}/") and not layout.is_record(path)
        return is_log or path in self._shared or self._is_own(path)

    def _is_own(self, path: str) -> bool:
        return layout.project_of(path) == self._project and not self._stays_local(path)

    def _happened_here(self, event: Event) -> bool:
        """An event keeps the name that its project had at the time."""
        return event.project == self._project or event.subject in self._own_ids


def _without_history(rule: Rule) -> Record:
    """A global rule without its evidence, examples and history, which may come from any project."""
    guard = rule.guard.to_data() if rule.guard else None
    meta = {"id": rule.id, "created": rule.created, "severity": rule.severity, "guard": guard}
    return Record(rule.path, rule.text, meta)


def _own_insights(memory: Memory) -> Iterator[Record]:
    """The insights of this project alone. Any other may hold another project's evidence."""
    paths = memory.store.index.paths(kind="insight", project=layout.GLOBAL, origin=memory.project)
    for insight in strength.of(memory.store, paths):
        if insight.projects == [memory.project] and (record := memory.store.storage.read(insight.path)):
            yield record
