"""Brings the index's tables in line with the storage."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from agent_recall_core.index import passages
from agent_recall_core.index.scope import marks_of
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.private import without_private
from agent_recall_core.text.redact import redact
from agent_recall_core.text.tokens import terms
from agent_recall_core.types.contracts import Storage
from agent_recall_core.types.search import Passage

Progress = Callable[[int, int], None]
"""Is told how many files have been indexed, and of how many."""

TERM = 10**12
"""What each of its terms adds to a passage's length."""
# Other processes get the write lock between batches.
_BATCH = 200
_ADD_RECORD = f"INSERT INTO records VALUES (?{', ?' * 12})"
_ADD_TERMS = "INSERT INTO terms (rowid, labels, text, marks) VALUES (?, ?, ?, ?)"
_ADD_PASSAGE = f"INSERT INTO passages (number, length, {', '.join(Passage._fields)}) VALUES (?{', ?' * 9})"
# An event that stands in two logs keeps its earlier time, in whichever order they are read.
_ADD_EVENT = """
    INSERT INTO events VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET (at, project, session) = (excluded.at, excluded.project, excluded.session) WHERE excluded.at < at
"""
_IS_CURRENT = "SELECT 1 FROM files WHERE path = ? AND stamp = ?"
_BRIEFED_FIRST = {"correction": 3, "identity": 3, "insight": 2, "journal": 1}


def is_log(path: str) -> bool:
    return path.startswith(f"{layout.EVENTS}/") and path.endswith(".jsonl")


def changes(db: sqlite3.Connection, storage: Storage, folder: str) -> list[str]:
    """The paths below a folder that were added, changed or removed, the briefing's first."""
    # Known before present: a file that another process adds in between is then new, never missing.
    bounds = (f"{folder}/", f"{folder}0") if folder else ("", "\U0010ffff")
    known = dict(db.execute("SELECT path, stamp FROM files WHERE path > ? AND path < ?", bounds))
    present = storage.scan(folder)
    changed = [path for path, stamp in present.items() if known.pop(path, None) != stamp]
    return _in_order([*changed, *known])


def stale(db: sqlite3.Connection, storage: Storage, paths: Iterable[str]) -> list[str]:
    """Those of the paths that are not as they were indexed, the briefing's first."""
    return [path for path in _in_order(paths) if is_stale(db, storage, path)]


def is_stale(db: sqlite3.Connection, storage: Storage, path: str) -> bool:
    known = db.execute("SELECT stamp FROM files WHERE path = ?", [path]).fetchone()
    return bool((known and known[0]) != storage.stamp(path))


def _in_order(changed: Iterable[str]) -> list[str]:
    usable = (path for path in changed if (layout.is_record(path) or is_log(path)) and is_text(path))
    return sorted(usable, key=_urgency, reverse=True)


def apply(
    db: sqlite3.Connection,
    storage: Storage,
    paths: Sequence[str],
    deadline: float,
    progress: Progress | None = None,
) -> bool:
    """Index these paths as they are now. False if the deadline came first."""
    for start in range(0, len(paths), _BATCH):
        if start and time.monotonic() > deadline:
            return False
        with _transaction(db):
            for path in paths[start : start + _BATCH]:
                # Stamped before it is read, so that an edit in between is seen by the next scan.
                stamp = storage.stamp(path)
                if start and db.execute(_IS_CURRENT, (path, stamp)).fetchone():
                    continue  # Another process got here first.
                if is_log(path):
                    _index_log(db, storage, path, stamp)
                elif layout.is_record(path):
                    _index_record(db, storage, path, stamp)
        if progress:
            progress(min(start + _BATCH, len(paths)), len(paths))
    return True


def note_folders(db: sqlite3.Connection, folders: Iterable[tuple[str, int, int]]) -> None:
    with _transaction(db):
        db.executemany("INSERT OR REPLACE INTO folders VALUES (?, ?, ?)", folders)
        db.execute("DELETE FROM folders WHERE size < 0")


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _urgency(path: str) -> tuple[int, str, str]:
    return 4 if is_log(path) else _BRIEFED_FIRST.get(layout.kind_of(path), 0), path.rpartition("/")[2], path


def is_text(path: str) -> bool:
    """SQLite cannot hold a file name that is not valid Unicode."""
    return path.isascii() or path.encode(errors="replace").decode() == path


def _index_record(db: sqlite3.Connection, storage: Storage, path: str, stamp: int | None) -> None:
    db.execute("DELETE FROM terms WHERE rowid IN (SELECT number FROM passages WHERE path = ?)", (path,))
    _note_change(db, -db.execute("DELETE FROM passages WHERE path = ?", (path,)).rowcount)
    for table in ("records", "files"):
        db.execute(f"DELETE FROM {table} WHERE path = ?", (path,))
    record = storage.read(path)
    if record is None:
        return
    record = record._replace(body=without_private(record.body))  # The tags may span several sections.
    db.execute("INSERT INTO files VALUES (?, ?, NULL)", (path, stamp))
    identity = (path, passages.record_id(record), passages.kind_of(record))
    place = (layout.project_of(path), layout.room_of(path))
    shown = (redact(passages.title_of(record)), passages.status_of(record), passages.date_of(record))
    stated = map(record.field, ("created", "project", "source"))
    is_merged = not record.meta.keys().isdisjoint(layout.MERGE_FIELDS)
    db.execute(_ADD_RECORD, (*identity, *place, *shown, *stated, record.problem, is_merged))
    _index_passages(db, record)


def _index_passages(db: sqlite3.Connection, record: Record) -> None:
    [(last,)] = db.execute("SELECT coalesce(max(number), 0) FROM passages")
    count = 0
    for count, (passage, labels) in enumerate(passages.passages(record), 1):
        number, held = last + passages.NEIGHBOURS + count, terms(passage.text)
        db.execute(_ADD_PASSAGE, (number, _length(passage, count, len(held)), *passage))
        db.execute(_ADD_TERMS, (number, " ".join(terms(labels)), " ".join(held), marks_of(passage)))
    _note_change(db, count)


def _length(passage: Passage, place: int, term_count: int) -> int:
    """What is less than a TERM orders equal matches: the newer first, and alike after a rebuild."""
    year, month, day = map(int, passage.date.split("-"))
    age = (9999 - year) * 372 + (12 - month) * 31 + (31 - day)
    return term_count * TERM + age * 10**5 + zlib.crc32(f"{passage.path} {place}".encode()) % 10**5


def _note_change(db: sqlite3.Connection, more_passages: int) -> None:
    if more_passages:
        db.execute("UPDATE state SET generation = random(), passages = passages + ?", (more_passages,))
    if more_passages < 0:
        db.execute("UPDATE state SET last_removal = generation")


def _index_log(db: sqlite3.Connection, storage: Storage, path: str, stamp: int | None) -> None:
    row = db.execute("SELECT bookmark FROM files WHERE path = ?", (path,)).fetchone()
    added = storage.read_events(path, row[0] if row else "")
    if added is not None:
        events, bookmark = added
        db.executemany(_ADD_EVENT, events)
        db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", (path, stamp, bookmark))
    elif row:
        # The log was rewritten or removed. An event may stand in several logs, so all are read again.
        db.execute("DELETE FROM events")
        db.execute("DELETE FROM counts")
        db.execute("DELETE FROM files WHERE bookmark IS NOT NULL")
        for log, log_stamp in storage.scan(layout.EVENTS).items():
            if is_log(log):
                _index_log(db, storage, log, log_stamp)
