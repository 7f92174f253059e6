"""`forget`: remove a memory from the files and from everything derived from them."""

from dataclasses import dataclass, field

from agent_recall_core.corrections import synced
from agent_recall_core.dreaming import pending, reports
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.importing.history import tombstones
from agent_recall_core.index.passages import Query, is_one_memory, kind_of, memories, record_id
from agent_recall_core.layers import awareness, traces
from agent_recall_core.layers.history import pages
from agent_recall_core.layers.palace import audit, moving, paths
from agent_recall_core.memory import Memory, Store
from agent_recall_core.plugins.contracts import Mirrored
from agent_recall_core.records import Event, Record
from agent_recall_core.results import Result
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count

# On this query, a ranker with an index of its own drops what is gone.
_NO_HITS = Query("", limit=0)


@dataclass(frozen=True)
class Forgotten(Result):
    id: str
    path: str
    file_removed: bool
    """False if the memory was one section of a file that holds others."""
    copies: int = 0
    """How many memories went with it, because they were made from it or folded into it."""
    also_in: list[str] = field(default_factory=list)
    """The ids of other memories that hold the same words. They stay."""
    elsewhere: bool = False
    """Whether it was another machine's memory, in a mirror."""

    def card(self) -> str:
        if self.elsewhere:
            return f"Forgot {self.id} in {self.path}. The machine that wrote it still has its file."
        section = "" if self.file_removed else "its section from "
        copies = f", and {count(self.copies, 'note')} made from it" if self.copies else ""
        others = f"\nIts words also stand in {', '.join(self.also_in)}." if self.also_in else ""
        return f"Forgot {self.id}: removed {section}{self.path}{copies}{others}"


def forget(memory: Memory, id: str) -> Forgotten:
    """Remove a memory for good. To stop a rule but keep its history, retract it instead."""
    store, memory_id = memory.store, str(id).strip()
    store.index.refresh(force=True)
    holders = store.index.paths_of(memory_id) or _files_with_id(store, memory_id)
    if len(holders) > 1:
        raise InputError(
            f"Several files have the id {memory_id}: {', '.join(holders)}. Delete the one you mean."
        )
    missing = NotFoundError(f"No memory has the id {memory_id!r}. `agent-recall recall` shows ids.")
    if not holders:
        if isinstance(store.storage, Mirrored) and (place := store.storage.forget_elsewhere(memory_id)):
            return Forgotten(memory_id, place, file_removed=False, elsewhere=True)
        raise missing
    with store.storage.lock():
        record = store.storage.read(holders[0])
        if record is None:
            raise missing
        opening = traces.opening_words(store, memory_id)
        # The copies go first: after a crash in between, the id still leads to what is left.
        copies = traces.copies_of(store, record, memory_id)
        ids = {*traces.ids_of(record, memory_id), *map(record_id, copies)}
        reports.drop(store, ids)
        if any(not ids.isdisjoint(note.ids) for note in pending.read(store.root)):
            pending.clear(store.root)
        for copy in copies:
            _erase(store, copy, record_id(copy))
        file_removed = _erase(store, record, memory_id)
        if kind_of(record) in ("correction", "insight", awareness.KIND):
            synced.refresh(store)
            awareness.rewrite(store)
        store.index.refresh(force=True)  # A storage may have taken the text out of other records too.
        store.index.purge()
        traces.sweep(store.root, [record, *copies])
    list(store.plugins.answers("rank", memory=memory, query=_NO_HITS))
    others = traces.memories_holding(store, opening)
    return Forgotten(memory_id, store.storage.locate(record.path), file_removed, len(copies), others)


def _files_with_id(store: Store, memory_id: str) -> list[str]:
    """Reading a room or listing skills names a hand-written file as a whole, and not by its sections."""
    return [path for (path,) in store.index.select("SELECT path FROM records WHERE id = ?", [memory_id])]


def _erase(store: Store, record: Record, memory_id: str) -> bool:
    """Remove a memory and whatever leads to it. True if its file went too."""
    project = layout.project_of(record.path)
    file_removed = _remove(store, record, memory_id)
    _release_superseded(store, record, memory_id)
    store.log([Event.of("forgotten", memory_id, project), *tombstones(record)])
    if record.path.startswith(f"{paths.palace(project)}/"):
        audit.note(store, project, "forget", id=memory_id)
    return file_removed


def _release_superseded(store: Store, record: Record, memory_id: str) -> None:
    """What a forgotten memory replaced passes to its successor, or holds again if it had none."""
    successor = record.field("superseded_by")
    sql = "SELECT path FROM records WHERE status = 'superseded' AND kind != 'correction'"
    for old in filter(None, (store.storage.read(path) for (path,) in store.index.select(sql))):
        if old.field("superseded_by") != memory_id:
            continue
        if successor:
            store.save(old.with_meta(superseded_by=successor))
        elif kind_of(old) == "decision" or not old.field("source"):  # A past session's state stays past.
            kept = {
                name: value for name, value in old.meta.items() if name not in ("status", "superseded_by")
            }
            store.save(old._replace(meta=kept))


def _remove(store: Store, record: Record, memory_id: str) -> bool:
    sections = memories(record)
    if (
        memory_id == record_id(record)
        or is_one_memory(record)
        or all(other == memory_id for other, _ in sections)
    ):
        if layout.kind_of(record.path) == "journal":
            pages.drop(store, record.path)
        moving.unlink(store, record.path)
        store.delete(record.path)
        return True
    gone = {line for other, section in sections if other == memory_id for line in section.lines}
    kept = [line for number, line in enumerate(record.body.split("\n")) if number not in gone]
    store.save(record._replace(body="\n".join(kept).strip("\n")))
    return False
