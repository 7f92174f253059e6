"""Works out what forgetting a memory takes with it. It reads every record, and writes none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agent_recall_core.forgetting import excision
from agent_recall_core.index.passages import kind_of, memories, record_id, status_of
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.quotes import Phrases, unlabelled, words_of
from agent_recall_layers import wikilinks
from agent_recall_layers.journal import consolidation
from agent_recall_layers.palace import moving
from agent_recall_rules.ledger import clashes, rulefile

# Fewer bytes than these are a phrase that anyone may say again: in a quoted prompt, and in a memory.
_SHORTEST_LINE, _SHORTEST_STATEMENT = 12, 20
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")
_OLD_VIEWS = f"{layout.INSIGHTS}/archive/awareness-"


@dataclass
class Plan:
    record: Record
    memory_id: str
    """That of the record, or of one of its sections."""
    copies: list[Record] = field(default_factory=list)
    """The records that go as a whole."""
    edited: dict[str, Record] = field(default_factory=dict)
    """By path, the records that lose the words, as they will be."""
    unlinked: list[Record] = field(default_factory=list)
    """The records that link to a file that goes."""
    superseded: list[Record] = field(default_factory=list)
    """The records, other than rules, that were superseded by one that goes."""
    also_in: list[str] = field(default_factory=list)

    @property
    def takes_file(self) -> bool:
        return self.memory_id == record_id(self.record) or set(dict(memories(self.record))) == {
            self.memory_id
        }

    @property
    def paths(self) -> set[str]:
        """Those of the files that go."""
        return {record.path for record in self.copies} | ({self.record.path} if self.takes_file else set())

    @property
    def ids(self) -> set[str]:
        return {each for record, memory_id in self.gone() for each in _ids_of(record, memory_id)}

    def gone(self) -> list[tuple[Record, str]]:
        return [(self.record, self.memory_id), *((copy, record_id(copy)) for copy in self.copies)]

    def lines(self) -> Phrases:
        """Every wording by which a quote in a prompt or a log is known."""
        return Phrases(line for record, memory_id in self.gone() for line in _lines(record, memory_id))


def plan(store: Store, record: Record, memory_id: str) -> Plan:
    others = [other for other in moving.records_in(store, "") if other.path != record.path]
    found = Plan(record, memory_id)
    _add_copies(found, others)
    if layout.room_of(record.path):
        _follow_to_journal(found, others)
        _add_copies(found, others)
    paths, ids = found.paths, found.ids
    staying = [other for other in others if other.path not in paths]
    found.edited = {path: edited for path, edited in found.edited.items() if path not in paths}
    _cut_quotes(found, staying)
    for other in staying:
        if not other.problem and moving.without_links_to(store, other, paths) != other:
            found.unlinked.append(other)
        is_superseded = status_of(other) == "superseded" and kind_of(other) != "correction"
        if is_superseded and other.field("superseded_by") in ids:
            found.superseded.append(other)
    found.also_in = _holding_the_words(found, staying)
    return found


def _add_copies(found: Plan, others: list[Record]) -> None:
    """Add the records that we made from those that go, or folded into them."""
    pending = found.gone()
    while pending:
        original, memory_id = pending.pop()
        ids, paths = _ids_of(original, memory_id), found.paths
        for other in others:
            if other.path not in paths and _is_copy(other, original, ids):
                found.copies.append(other)
                pending.append((other, record_id(other)))


def _is_copy(other: Record, original: Record, ids: set[str]) -> bool:
    if other.field("source") in ids and layout.room_of(other.path):
        return layout.kind_of(original.path) == "journal"
    if other.field("rule_id") in ids:
        return kind_of(other) == "insight"
    return (
        other.field("superseded_by") in ids
        and status_of(other) == "superseded"
        and _is_duplicate(other, original)
    )


def _is_duplicate(old: Record, successor: Record) -> bool:
    """As opposed to a memory that said something else, and which holds again when its successor goes."""
    if kind_of(old) == "correction":
        rule = rulefile.parse(successor)
        return bool(clashes.related([rulefile.parse(old)], rule.text, rule.guard, "same"))
    words = [words_of(wikilinks.as_typed(each.body)) for each in (old, successor)]
    return kind_of(old) == "insight" or words[0] == words[1]


def _follow_to_journal(found: Plan, others: list[Record]) -> None:
    """Take a room's note out of the entries that it was filed from, and out of their other notes."""
    project = layout.project_of(found.record.path)
    text = wikilinks.as_typed(_text_of(found.record, found.memory_id))
    sources = {record.field("source") for record, _ in found.gone()}
    nearby = [other for other in others if layout.project_of(other.path) == project and not other.problem]
    entries = [
        entry
        for entry in nearby
        if layout.kind_of(entry.path) == "journal"
        and (sources & _ids_of(entry, record_id(entry)) or consolidation.would_file(entry, text))
    ]
    entry_ids = {each for entry in entries for each in _ids_of(entry, record_id(entry))}
    notes = [note for note in nearby if layout.room_of(note.path) and note.field("source") in entry_ids]
    whole, lines, paths = Phrases([text]), found.lines(), found.paths
    for record in (*entries, *notes):
        if record.path not in paths:
            _note_change(
                found, record, lines.cut_from(lines.drop_lines_from(whole.drop_lines_from(record.body)))
            )


def _cut_quotes(found: Plan, staying: list[Record]) -> None:
    """Take the words out of the records in which we quote what people and agents said."""
    lines, ids = found.lines(), found.ids
    # A journal entry is where others get their words from, and its requests recur in unrelated sessions.
    stated = (each for each in found.gone() if kind_of(each[0]) not in ("journal", "check"))
    statements = Phrases(text for record, memory_id in stated for text in _statements(record, memory_id))
    project = layout.project_of(found.record.path)
    for stored in staying:
        record = found.edited.get(stored.path, stored)
        is_in_reach = not project or layout.project_of(record.path) in (project, layout.GLOBAL)
        if record.problem:
            continue
        if kind_of(record) == "correction":
            if (cut := excision.without_evidence_of(record, lines)) != record:
                found.edited[record.path] = cut
        elif record_id(record) == found.record.field("superseded_by") and kind_of(record) == "insight":
            title, gap, taken_in = record.body.partition("\n")
            _note_change(found, record, title + gap + lines.drop_lines_from(taken_in))
        elif (is_in_reach and _retells(record)) or ids.intersection(record.items("contradicts")):
            _note_change(found, record, statements.cut_from(statements.drop_lines_from(record.body)))


def _retells(record: Record) -> bool:
    return (
        excision.is_from_transcript(record)
        or record.path.startswith(_OLD_VIEWS)
        or (kind_of(record) == "digest" and bool(record.field("id")))
    )


def _note_change(found: Plan, record: Record, body: str) -> None:
    if body == record.body:
        return
    if changed := excision.with_body(record, body):
        found.edited[record.path] = excision.without_quoted_fields(changed, found.lines())
    else:
        found.edited.pop(record.path, None)
        found.copies.append(record)


def _holding_the_words(found: Plan, staying: list[Record]) -> list[str]:
    statements = Phrases(text for record, each in found.gone() for text in _statements(record, each))
    paths, holders = found.paths, set()
    for stored in [found.record, *staying]:
        record = found.edited.get(stored.path, stored)
        if record.path not in paths and kind_of(record) != "rollup" and statements.occur_in(record.body):
            holders |= {each for each, section in memories(record) if statements.occur_in(section.text)}
    return sorted(holders - found.ids)


def _ids_of(record: Record, memory_id: str) -> set[str]:
    """A hand-written file that goes as a whole takes the ids of its sections along."""
    return {memory_id, *(dict(memories(record)) if memory_id == record_id(record) else ())}


def _text_of(record: Record, memory_id: str) -> str:
    if kind_of(record) == "correction":
        return rulefile.wording(record.body)
    if memory_id == record_id(record):
        return record.body
    return "\n".join(section.text for each, section in memories(record) if each == memory_id)


def _statements(record: Record, memory_id: str) -> Iterator[str]:
    """What a memory says first, and for a rule what the user said, if it is long enough to be telling."""
    ids = _ids_of(record, memory_id)
    first = next((section.text for each, section in memories(record) if each in ids), "")
    for text in (unlabelled(wikilinks.as_typed(first)), record.field("said")):
        if len(text.encode()) >= _SHORTEST_STATEMENT:
            yield text


def _lines(record: Record, memory_id: str) -> Iterator[str]:
    """The whole text, unless it is one word, and each line and sentence that is long enough."""
    text = wikilinks.as_typed(_text_of(record, memory_id))
    yield from (whole for whole in (text, record.field("said")) if len(words_of(whole)) > 1)
    for line in (unlabelled(line) for line in text.split("\n") if not line.startswith("#")):
        if len(line.encode()) >= _SHORTEST_LINE:
            yield line
        yield from (each for each in _SENTENCE_END.split(line) if len(each.encode()) >= _SHORTEST_STATEMENT)
