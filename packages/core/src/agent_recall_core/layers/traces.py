"""Where a memory's words may stand outside its own file, for `forget` to follow."""

import os
import posixpath
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import escape, glob

from agent_recall_core.corrections import ledger, rulefile
from agent_recall_core.index import database
from agent_recall_core.index.passages import kind_of, memories, record_id
from agent_recall_core.layers.history import consolidation
from agent_recall_core.layers.palace import wikilinks
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.store import files, layout

# Fewer characters than this are a phrase that any memory may hold.
_SHORTEST_OPENING, _LONGEST_OPENING = 20, 200
_MOST_NAMED = 10
_DRAFTS = (files.LOCKED_DRAFT, f".{'[0-9a-f]' * 12}.tmp")


def ids_of(record: Record, memory_id: str) -> list[str]:
    """A hand-written file that goes as a whole takes the ids of its sections along."""
    sections = [other for other, _ in memories(record)] if memory_id == record_id(record) else []
    return list(dict.fromkeys([memory_id, *sections]))


def copies_of(store: Store, record: Record, memory_id: str) -> list[Record]:
    """The records that we made from a memory or folded into it. A copy of a copy comes first."""
    found = {record.path: record}
    pending = [(record, memory_id)]
    while pending:
        for copy in _direct_copies(store, *pending.pop()):
            if copy.path not in found:
                found[copy.path] = copy
                pending.append((copy, record_id(copy)))
    return list(found.values())[:0:-1]


def opening_words(store: Store, memory_id: str) -> str:
    rows = store.index.select("SELECT text FROM passages WHERE id = ? LIMIT 1", [memory_id])
    return str(rows[0][0])[:_LONGEST_OPENING] if rows else ""


def memories_holding(store: Store, words: str) -> list[str]:
    if len(words.encode()) < _SHORTEST_OPENING:
        return []
    sql = "SELECT DISTINCT id FROM passages WHERE instr(text, ?) ORDER BY id LIMIT ?"
    return [memory_id for (memory_id,) in store.index.select(sql, [words, _MOST_NAMED])]


def sweep(root: str, gone: Iterable[Record]) -> None:
    """Remove the drafts of killed writers, the rule snapshots and the indexes of other versions."""
    index = os.path.join(root, layout.INDEX)
    folders = {root, *(os.path.join(root, posixpath.dirname(record.path)) for record in gone)}
    drafts = [
        path for folder in folders for name in _DRAFTS for path in glob(os.path.join(escape(folder), name))
    ]
    databases = glob(os.path.join(escape(index), "index-*.sqlite3*"))
    for path in (*drafts, *(each for each in databases if not each.startswith(database.file_in(index)))):
        with suppress(OSError):
            os.unlink(path)
    for snapshots in glob(os.path.join(escape(index), "rules-*")):
        shutil.rmtree(snapshots, ignore_errors=True)


def _direct_copies(store: Store, record: Record, memory_id: str) -> Iterator[Record]:
    if layout.kind_of(record.path) == "journal":
        for each in ids_of(record, memory_id):
            filed = consolidation.copies_of(store, each, layout.project_of(record.path))
            yield from filter(None, map(store.storage.read, filed))
    if kind_of(record) == "correction":
        insights = _records(store, "kind = 'insight'")
        yield from (insight for insight in insights if insight.field("rule_id") == memory_id)
    for old in _records(store, "status = 'superseded'"):
        if old.field("superseded_by") == memory_id and _is_duplicate(old, record):
            yield old


def _records(store: Store, condition: str) -> Iterator[Record]:
    paths = store.index.select(f"SELECT path FROM records WHERE {condition}")
    return filter(None, (store.storage.read(path) for (path,) in paths))


def _is_duplicate(old: Record, successor: Record) -> bool:
    """As opposed to a memory that said something else, and which holds again when its successor goes."""
    if kind_of(old) == "correction":
        rule = rulefile.parse(successor)
        return bool(ledger.related([rulefile.parse(old)], rule.text, rule.guard, "same"))
    words = [re.findall(r"\w+", wikilinks.as_typed(each.body)) for each in (old, successor)]
    return kind_of(old) == "insight" or words[0] == words[1]
