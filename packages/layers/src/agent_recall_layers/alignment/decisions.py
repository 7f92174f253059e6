"""Decisions: which ones are in force, and how a newer one takes the place of an older one."""

from collections.abc import Iterable, Iterator, Sequence

from agent_recall_core.api import InputError, Memory, NotFoundError, Passage, Query, Record
from agent_recall_core.index.passages import date_of, is_one_memory, kind_of, memories
from agent_recall_core.store import layout
from agent_recall_core.text.slug import slug
from agent_recall_layers.journal import consolidation
from agent_recall_layers.search.similarity import similar

_ROOMS = ("architecture", "decisions")
_NOT_DECISIONS = ("correction", "insight", "digest", "skill", "pipeline", "state", "rollup", "identity")


def find(memory: Memory, decision_id: str) -> Record:
    """The record of a decision that can be superseded."""
    record = _holder(memory, decision_id)
    if kind_of(record) == "correction":
        raise InputError(f"{decision_id} is a rule. State the new rule with `correct`, or retract this one.")
    if kind_of(record) == "journal":
        raise InputError(
            f"{decision_id} is a journal entry, which stays as it was written. "
            "`agent-recall synthesize --consolidate` files its decisions, each with an id of its own."
        )
    if kind_of(record) in _NOT_DECISIONS:
        raise InputError(f"{decision_id} is of the kind {kind_of(record)}. Give the id of a decision.")
    if record.problem:
        raise InputError(f"{record.path} is left as it is, because {record.problem}. Mend it by hand.")
    if (successor := record.field("superseded_by")) and memory.store.index.paths_of(successor):
        raise InputError(f"{decision_id} was already superseded by {successor}. Supersede that one.")
    return record


def supersede(memory: Memory, old_id: str, new_id: str) -> Record:
    """Mark the old decision as replaced by the new one. It keeps its id and its text."""
    find(memory, old_id)  # Asked twice, since taking the lock would create the store.
    with memory.writing():
        old, new = find(memory, old_id), _holder(memory, new_id)
        if old_id.strip() == new_id.strip():
            raise InputError("A decision cannot supersede itself. Give the id of the newer one.")
        if successor := new.field("superseded_by"):
            raise InputError(f"{new_id} was itself superseded by {successor}. Give a decision in force.")
        fields = {"status": "superseded", "superseded_by": new_id.strip()}
        if is_one_memory(old) or len(memories(old)) == 1:
            return memory.store.save(old.with_meta(**fields))
        return _split_off(memory, old, old_id.strip(), fields)


def matching(memory: Memory, terms: Sequence[str], most: int) -> Iterator[Passage]:
    """The decisions in force that hold any of the terms, those in rooms before those only in the journal."""
    index, scope = memory.store.index, [memory.project, layout.GLOBAL]
    yield from similar(index, terms, Query("", scope, ["decision"], limit=most))
    yield from _stated_in(memory, similar(index, terms, Query("", scope, ["note", "journal"], limit=most)))


def in_force(memory: Memory) -> list[Passage]:
    """All that `matching` chooses from."""
    index, scope = memory.store.index, [memory.project, layout.GLOBAL]
    notes = index.passages(Query("", scope, ["note"]))
    entries = {passage.path: passage for passage in index.passages(Query("", scope, ["journal"]))}
    return [*index.passages(Query("", scope, ["decision"])), *_stated_in(memory, [*notes, *entries.values()])]


def _stated_in(memory: Memory, passages: Iterable[Passage]) -> Iterator[Passage]:
    for passage in passages:
        if layout.room_of(passage.path) in _ROOMS:
            yield passage
        elif passage.kind == "journal" and (record := memory.store.storage.read(passage.path)):
            yield from (passage._replace(text=text) for text in unfiled(memory, record))


def unfiled(memory: Memory, entry: Record) -> list[str]:
    """The decisions of a journal entry that no room has taken over yet."""
    stated = consolidation.decisions_in(entry)
    return [text for text in stated if not consolidation.is_filed(memory.store, entry, text)]


def _holder(memory: Memory, memory_id: str) -> Record:
    index, wanted = memory.store.index, str(memory_id).strip()
    if not index.paths_of(wanted):
        index.refresh(force=True)
    paths = index.paths_of(wanted)
    if not paths or not (record := memory.store.storage.read(paths[0])):
        raise NotFoundError(f"No decision has the id {memory_id!r}. `agent-recall recall` shows ids.")
    return record


def _split_off(memory: Memory, log: Record, old_id: str, fields: dict[str, str]) -> Record:
    """Front matter applies to a whole file, so one section of a hand-written log gets a file of its own."""
    lines = log.body.split("\n")
    taken = {line for other, part in memories(log) if other == old_id for line in part.lines}
    text = "\n".join(line for number, line in enumerate(lines) if number in taken).strip()
    rest = "\n".join(line for number, line in enumerate(lines) if number not in taken).strip()
    meta = {"id": old_id, "date": date_of(log), **fields}
    split = memory.store.create(log.path.rpartition("/")[0], slug(text), text, meta)
    memory.store.save(log._replace(body=rest))
    return split
