"""What forgetting a memory takes with it, while the layers add to that."""

from collections.abc import Callable
from dataclasses import dataclass, field

from agent_recall_core.index.passages import memories, record_id
from agent_recall_core.records import Record

IsCopy = Callable[[Record, Record, set[str]], bool]
"""Takes a record, one that goes, and the ids that go with that one."""


@dataclass
class ForgetPlan:
    """What forgetting one memory will change. Layers add to it before anything is written."""

    record: Record
    memory_id: str
    """That of the record, or of one of its sections."""
    others: list[Record]
    """Every other record of the store."""
    copies: list[Record] = field(default_factory=list)
    """The records that go as a whole."""
    edited: dict[str, Record] = field(default_factory=dict)
    """By path, the records that lose the words, as they will be."""
    steps: list[Callable[[], object]] = field(default_factory=list)
    """What else to do once those are saved, and before the memory itself goes."""
    unlinked: list[Record] = field(default_factory=list)
    """For the report: the records whose text a step will rid of a link, as they will read."""
    restored: list[Record] = field(default_factory=list)
    """For the report: the records that a step will put back in force."""
    also_in: list[str] = field(default_factory=list)
    """For the report: the ids of the memories that keep the words."""
    cut_from_rest: Callable[[str], str] | None = None
    """If the memory is a section: takes its words out of the other sections of its file."""
    is_restatement: IsCopy | None = None
    """It holds beside every layer's own test, for whatever that one adds."""

    @property
    def takes_file(self) -> bool:
        if self.memory_id == record_id(self.record):
            return True
        return {memory_id for memory_id, _ in memories(self.record)} == {self.memory_id}

    @property
    def paths(self) -> set[str]:
        """Those of the files that go."""
        return {record.path for record in self.copies} | ({self.record.path} if self.takes_file else set())

    @property
    def ids(self) -> set[str]:
        return {each for record, memory_id in self.gone() for each in ids_of(record, memory_id)}

    def gone(self) -> list[tuple[Record, str]]:
        return [(self.record, self.memory_id), *((copy, record_id(copy)) for copy in self.copies)]

    def touched(self) -> list[Record]:
        return [self.record, *self.copies, *self.edited.values()]

    def staying(self) -> list[Record]:
        paths = self.paths
        return [other for other in self.others if other.path not in paths]

    def add_copies(self, is_copy: IsCopy) -> None:
        """Add the records that were made from those that go, and so on from those."""
        pending = self.gone()
        while pending:
            original, memory_id = pending.pop()
            ids = ids_of(original, memory_id)
            for other in self.staying():
                if any(test(other, original, ids) for test in (is_copy, self.is_restatement) if test):
                    self.edited.pop(other.path, None)
                    self.copies.append(other)
                    pending.append((other, record_id(other)))


def ids_of(record: Record, memory_id: str) -> set[str]:
    """A hand-written file that goes as a whole takes the ids of its sections along."""
    return {memory_id, *(dict(memories(record)) if memory_id == record_id(record) else ())}
