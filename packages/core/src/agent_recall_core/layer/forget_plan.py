"""What forgetting a memory takes with it, while the layers add to that."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from agent_recall_core.index.passages import kind_of, memories, record_id, status_of, without_evidence
from agent_recall_core.layer import shortening
from agent_recall_core.records import Record
from agent_recall_core.text import wikilinks
from agent_recall_core.text.quotes import Phrases, unlabelled, words_of

# Fewer bytes than these are a phrase that anyone may say again: in a quoted prompt, and in a memory.
_SHORTEST_LINE, _SHORTEST_STATEMENT = 12, 20
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")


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
    unlinked: list[Record] = field(default_factory=list)
    """The records that link to a file that goes."""
    superseded: list[Record] = field(default_factory=list)
    """The records, other than rules, that were superseded by one that goes."""
    also_in: list[str] = field(default_factory=list)
    cut_from_rest: Phrases = field(default_factory=lambda: Phrases([]))
    """If the memory is a section: the words that the other sections of its file lose."""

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

    def lines(self) -> Phrases:
        """Every wording by which a quote in a prompt or a log is known."""
        return Phrases(line for record, memory_id in self.gone() for line in _lines(record, memory_id))

    def touched(self) -> list[Record]:
        return [self.record, *self.copies, *self.edited.values()]

    def staying(self) -> list[Record]:
        paths = self.paths
        return [other for other in self.others if other.path not in paths]

    def add_copies(self, is_copy: Callable[[Record, Record, set[str]], bool]) -> None:
        """Add the records that were made from those that go, and so on from those.

        `is_copy` takes a record, one that goes, and the ids that go with that one.
        """
        pending = self.gone()
        while pending:
            original, memory_id = pending.pop()
            ids = ids_of(original, memory_id)
            for other in self.staying():
                if is_copy(other, original, ids) or is_same_text(other, original, ids):
                    self.edited.pop(other.path, None)
                    self.copies.append(other)
                    pending.append((other, record_id(other)))

    def shorten(self, record: Record, body: str) -> None:
        """Give a record a text without the forgotten words. If nothing is left, it goes as a whole."""
        if body == record.body:
            return
        if changed := shortening.with_body(record, body):
            self.edited[record.path] = shortening.without_quoted_fields(changed, self.lines())
        else:
            self.edited.pop(record.path, None)
            self.copies.append(record)


def was_superseded_by(record: Record, ids: set[str]) -> bool:
    return record.field("superseded_by") in ids and status_of(record) == "superseded"


def is_same_text(old: Record, successor: Record, ids: set[str]) -> bool:
    """As opposed to a memory that said something else, and which holds again when its successor goes."""
    if not was_superseded_by(old, ids) or kind_of(old) == "correction":
        return False
    return words_of(wikilinks.as_typed(old.body)) == words_of(wikilinks.as_typed(successor.body))


def ids_of(record: Record, memory_id: str) -> set[str]:
    """A hand-written file that goes as a whole takes the ids of its sections along."""
    return {memory_id, *(dict(memories(record)) if memory_id == record_id(record) else ())}


def text_of(record: Record, memory_id: str) -> str:
    if kind_of(record) == "correction":
        return without_evidence(record.body)
    if memory_id == record_id(record):
        return record.body
    return "\n".join(section.text for each, section in memories(record) if each == memory_id)


def statements(record: Record, memory_id: str) -> Iterator[str]:
    """What a memory says first, and for a rule what the user said, if it is long enough to be telling."""
    ids = ids_of(record, memory_id)
    first = next((section.text for each, section in memories(record) if each in ids), "")
    for text in (unlabelled(wikilinks.as_typed(first)), record.field("said")):
        if len(text.encode()) >= _SHORTEST_STATEMENT:
            yield text


def _lines(record: Record, memory_id: str) -> Iterator[str]:
    """The whole text, unless it is one word, and each line and sentence that is long enough."""
    text = wikilinks.as_typed(text_of(record, memory_id))
    yield from (whole for whole in (text, record.field("said")) if len(words_of(whole)) > 1)
    for line in (unlabelled(line) for line in text.split("\n") if not line.startswith("#")):
        if len(line.encode()) >= _SHORTEST_LINE:
            yield line
        yield from (each for each in _SENTENCE_END.split(line) if len(each.encode()) >= _SHORTEST_STATEMENT)
