"""Conflicts between two machines' copies of the store, and `settle`, with which the user decides one."""

from dataclasses import dataclass
from typing import NamedTuple

from agent_recall_core import arguments
from agent_recall_core.api import Memory, NotFoundError, Record, Result, Store, redact
from agent_recall_core.index.passages import record_id
from agent_recall_core.text.lines import one_line
from agent_recall_layers.sync import conflicts, opposites, union_merge
from agent_recall_layers.sync.conflicts import Version
from agent_recall_rules.ledger import instruction_files


class Conflict(NamedTuple):
    record: Record
    current: Version
    other: Version
    replaced: Record | None = None
    """The record that gave way, if the conflict is between two records and not within one."""

    def question(self, length: int) -> str:
        """`length` is the most that it quotes of each side."""
        current, other = (redact(side.describe(1000)) for side in (self.current, self.other))
        return (
            f"two machines disagree: keep {one_line(current, length)} "
            f"(`agent-recall settle {one_line(record_id(self.record), 40)}`), "
            f"or {one_line(other, length)} (add `--other`)?"
        )


@dataclass(frozen=True)
class Settled(Result):
    id: str
    kept: str
    path: str

    def card(self) -> str:
        return f"Settled {self.id}. Kept: {self.kept}"


def settle(memory: Memory, memory_id: str, *, other: bool = False) -> Settled:
    """End a conflict between two machines: keep the version that holds, or the `other` one."""
    store, wanted = memory.store, arguments.text("id", memory_id)
    store.catch_up()
    store.index.refresh(force=True)
    _find(store, wanted)  # Asked twice, since taking the lock would create the store.
    with store.storage.lock():
        conflict = _find(store, wanted)
        record, chosen = conflict.record, conflict.other if other else conflict.current
        if conflict.replaced:
            record = store.save(conflicts.acknowledged(record, record_id(conflict.replaced)))
            if other:
                opposites.reverse(store, record, conflict.replaced)
        else:
            store.save(conflicts.settled(record, conflict.current, chosen))
        instruction_files.refresh(store)
    return Settled(wanted, redact(chosen.describe(400)), store.storage.locate(record.path))


def open_conflicts(store: Store) -> list[Conflict]:
    found = []
    for record in filter(conflicts.is_open, store.read_all(store.index.merged_paths())):
        versions = conflicts.versions(record)
        found += [Conflict(record, versions[0], other) for other in versions[1:]]
        for other_id in conflicts.replaced_ids(record):
            for other in store.holders(other_id):
                found.append(Conflict(record, _whole(record), _whole(other), replaced=other))
    return found


def _find(store: Store, memory_id: str) -> Conflict:
    for conflict in open_conflicts(store):
        if record_id(conflict.record) == memory_id:
            return conflict
    raise NotFoundError(
        f"No memory with the id {memory_id!r} has a conflict. `agent-recall doctor` lists them."
    )


def _whole(record: Record) -> Version:
    return Version(union_merge.split_text(record.path, record.body)[0], {})
