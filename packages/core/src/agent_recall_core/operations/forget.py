"""`forget`: remove a memory from the files and from everything derived from them."""

from dataclasses import dataclass

from agent_recall_core import awareness
from agent_recall_core.corrections import snapshot, synced
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.index.passages import is_one_memory, kind_of, memories
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Event, Record
from agent_recall_core.results import Result
from agent_recall_core.store import layout


@dataclass(frozen=True)
class Forgotten(Result):
    id: str
    path: str
    file_removed: bool
    """False if the memory was one section of a file that holds others."""

    def card(self) -> str:
        return f"Forgot {self.id}: removed {'' if self.file_removed else 'its section from '}{self.path}"


def forget(memory: Memory, id: str) -> Forgotten:
    """Remove a memory for good. To stop a rule but keep its history, retract it instead."""
    store, memory_id = memory.store, str(id).strip()
    store.index.refresh(force=True)
    paths = store.index.paths_of(memory_id)
    if len(paths) > 1:
        raise InputError(
            f"Several files have the id {memory_id}: {', '.join(paths)}. Delete the one you mean."
        )
    missing = NotFoundError(f"No memory has the id {memory_id!r}. `agent-recall recall` shows ids.")
    if not paths:
        raise missing
    with store.storage.lock():
        record = store.storage.read(paths[0])
        if record is None:
            raise missing
        file_removed = _remove(store, record, memory_id)
        store.log([Event.of("forgotten", memory_id, layout.project_of(record.path))])
        if kind_of(record) in ("correction", "insight"):
            snapshot.discard_all(store.root)
            synced.refresh(store)
            awareness.rewrite(store)
        store.index.purge()
    return Forgotten(memory_id, store.storage.locate(record.path), file_removed)


def _remove(store: Store, record: Record, memory_id: str) -> bool:
    sections = memories(record)
    if is_one_memory(record) or all(other == memory_id for other, _ in sections):
        store.delete(record.path)
        return True
    gone = {line for other, section in sections if other == memory_id for line in section.lines}
    kept = [line for number, line in enumerate(record.body.split("\n")) if number not in gone]
    store.save(record._replace(body="\n".join(kept).strip("\n")))
    return False
