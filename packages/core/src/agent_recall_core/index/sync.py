"""Brings the index's tables in line with the storage."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agent_recall_core.index.passages import date_of, kind_of, passages, record_id, status_of, title_of
from agent_recall_core.plugins.contracts import Storage
from agent_recall_core.store import layout
from agent_recall_core.text.redact import redact
from agent_recall_core.text.tokens import terms

# Other processes get the write lock between batches.
_BATCH = 200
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
    changed += known
    usable = (path for path in changed if (layout.is_record(path) or is_log(path)) and _is_text(path))
    return sorted(usable, key=_urgency, reverse=True)


def apply(db: sqlite3.Connection, storage: Storage, paths: Sequence[str], deadline: float) -> bool:
    """Index these paths as they are now. False if the deadline came first."""
    for start in range(0, len(paths), _BATCH):
        if start and time.monotonic() > deadline:
            return False
        with transaction(db):
            for path in paths[start : start + _BATCH]:
                # Stamped before it is read, so that an edit in between is seen by the next scan.
                stamp = storage.stamp(path)
                if is_log(path):
                    _index_log(db, storage, path, stamp)
                elif layout.is_record(path):
                    _index_record(db, storage, path, stamp)
    return True


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _urgency(path: str) -> tuple[int, str]:
    return 4 if is_log(path) else _BRIEFED_FIRST.get(layout.kind_of(path), 0), path.rpartition("/")[2]


def _is_text(path: str) -> bool:
    """SQLite cannot hold a file name that is not valid Unicode."""
    return path.isascii() or path.encode(errors="replace").decode() == path


def _index_record(db: sqlite3.Connection, storage: Storage, path: str, stamp: int | None) -> None:
    db.execute("DELETE FROM terms WHERE rowid IN (SELECT number FROM passages WHERE path = ?)", (path,))
    for table in ("passages", "records", "files"):
        db.execute(f"DELETE FROM {table} WHERE path = ?", (path,))
    record = storage.read(path)
    if record is None:
        return
    db.execute("INSERT INTO files VALUES (?, ?, NULL)", (path, stamp))
    place = (layout.project_of(path), layout.room_of(path))
    dates = (date_of(record), record.field("created"))
    db.execute(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            path,
            record_id(record),
            kind_of(record),
            *place,
            redact(title_of(record)),
            status_of(record),
            *dates,
            record.field("project"),
            record.problem,
        ),
    )
    for passage, labels in passages(record):
        number = db.execute("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", passage).lastrowid
        db.execute(
            "INSERT INTO terms (rowid, labels, text) VALUES (?, ?, ?)",
            (number, " ".join(terms(labels)), " ".join(terms(passage.text))),
        )


def _index_log(db: sqlite3.Connection, storage: Storage, path: str, stamp: int | None) -> None:
    row = db.execute("SELECT bookmark FROM files WHERE path = ?", (path,)).fetchone()
    added = storage.read_events(path, row[0] if row else "")
    if added is not None:
        events, bookmark = added
        db.executemany("INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?)", events)
        db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", (path, stamp, bookmark))
    elif row:
        # The log was rewritten or removed. An event may stand in several logs, so all are read again.
        db.execute("DELETE FROM events")
        db.execute("DELETE FROM counts")
        db.execute("DELETE FROM files WHERE bookmark IS NOT NULL")
        for log, log_stamp in storage.scan(layout.EVENTS).items():
            if is_log(log):
                _index_log(db, storage, log, log_stamp)
