"""The SQLite connection. The file is a cache: when it is unusable, one in memory stands in."""

import os
import sqlite3
from contextlib import suppress

from agent_recall_core.errors import StoreError
from agent_recall_core.store import files

# Raise it whenever the tables, the tokenizer or the passages change.
_VERSION = 15
_OLDEST_SQLITE = (3, 34)
_BUILT = 2
_PAGE_SIZE = 4096
_SCHEMA = """
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp INTEGER, bookmark TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS folders (path TEXT PRIMARY KEY, stamp INTEGER, size INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS records (
    path TEXT PRIMARY KEY, id TEXT, kind TEXT, project TEXT, room TEXT, title TEXT, status TEXT,
    date TEXT, created TEXT, origin TEXT, source TEXT, problem TEXT, is_merged INTEGER
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS records_by_kind ON records (kind, project, date, created);
CREATE INDEX IF NOT EXISTS records_by_status ON records (kind, status);
CREATE INDEX IF NOT EXISTS records_by_room ON records (project, room, date, created);
CREATE INDEX IF NOT EXISTS records_with_problems ON records (problem) WHERE problem != '';
CREATE INDEX IF NOT EXISTS records_merged ON records (is_merged) WHERE is_merged;
CREATE TABLE IF NOT EXISTS kinds (kind TEXT PRIMARY KEY, total INTEGER) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS count_record AFTER INSERT ON records BEGIN
    INSERT INTO kinds VALUES (new.kind, 1) ON CONFLICT (kind) DO UPDATE SET total = total + 1;
END;
CREATE TRIGGER IF NOT EXISTS uncount_record AFTER DELETE ON records BEGIN
    UPDATE kinds SET total = total - 1 WHERE kind = old.kind;
END;
CREATE TABLE IF NOT EXISTS passages (
    number INTEGER PRIMARY KEY, length INTEGER,
    kind TEXT, project TEXT, date TEXT, status TEXT, id TEXT, path TEXT, title TEXT, text TEXT
);
CREATE INDEX IF NOT EXISTS passages_by_path ON passages (path);
CREATE INDEX IF NOT EXISTS passages_by_id ON passages (id);
-- Every search reads these of every passage, and so need not page through the texts.
CREATE INDEX IF NOT EXISTS passages_in_scope ON passages (number, length, date, status, kind, project);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (labels, text, marks, tokenize = "ascii tokenchars '+#'");
CREATE VIRTUAL TABLE IF NOT EXISTS term_uses USING fts5vocab (terms, instance);
CREATE VIRTUAL TABLE IF NOT EXISTS term_list USING fts5vocab (terms, row);
CREATE TABLE IF NOT EXISTS state AS SELECT random() AS generation, random() AS last_removal, 0 AS passages;
CREATE TABLE IF NOT EXISTS events (
    id TEXT PRIMARY KEY, at TEXT, type TEXT, subject TEXT, project TEXT, session TEXT
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS events_by_subject ON events (subject, at);
CREATE TABLE IF NOT EXISTS counts (
    subject TEXT, type TEXT, total INTEGER, PRIMARY KEY (subject, type)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS count_event AFTER INSERT ON events BEGIN
    INSERT INTO counts VALUES (new.subject, new.type, 1)
    ON CONFLICT (subject, type) DO UPDATE SET total = total + 1;
END;
"""


def check_library() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and AgentRecall needs 3.34 or newer. "
            "Install it with a Python that has one, such as uv's or conda-forge's."
        )


def file_in(folder: str) -> str:
    return os.path.join(folder, f"index-{_VERSION}.sqlite3")


def connect(path: str | None, timeout: float) -> sqlite3.Connection:
    if path:
        files.make_folder(os.path.dirname(path))
        if _is_cut_short(path):
            discard(path)
        if not os.path.exists(path):  # SQLite would create it readable by everyone.
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    connection = sqlite3.connect(
        path or ":memory:", timeout=timeout, isolation_level=None, check_same_thread=False
    )
    try:
        # Flushing a cache would cost a hook a tenth of its time. A killed process still cannot damage it;
        # a power cut can, and it is then rebuilt.
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;")
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            connection.executescript(
                f"PRAGMA page_size = {_PAGE_SIZE}; PRAGMA journal_mode = WAL; "
                f"BEGIN IMMEDIATE; {_SCHEMA} PRAGMA user_version = 1; COMMIT;"
            )
    except BaseException:
        connection.close()
        raise
    return connection


def is_built(db: sqlite3.Connection) -> bool:
    """Whether a scan of all the files has ever finished. `user_version` is 1 once the tables exist."""
    return bool(db.execute("PRAGMA user_version").fetchone()[0] == _BUILT)


def mark_built(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA user_version = {_BUILT}")


def generation(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT generation FROM state").fetchone()[0])


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def is_damaged(error: Exception) -> bool:
    """Whether the file is broken, as opposed to busy, read-only or on a full disk."""
    name = getattr(error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


def discard(path: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            os.unlink(path + suffix)


def _is_cut_short(path: str) -> bool:
    """SQLite would fill the rest of the last page with zeros, and answer wrongly without an error."""
    try:
        return bool(os.path.getsize(path) % _PAGE_SIZE)
    except OSError:
        return False
