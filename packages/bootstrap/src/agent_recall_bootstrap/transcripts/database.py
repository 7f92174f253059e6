"""Reads a client's own SQLite database, which holds all of its sessions."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from agent_recall_rules.transcripts import file_of, session_of


def sessions_in(file: str, query: str) -> list[str]:
    """A path for each id that the query gives. A damaged file is listed itself, to be reported."""
    import sqlite3

    try:
        return [f"{file}#{session}" for (session,) in _select(file, query)]
    except sqlite3.Error:
        return [file]


def rows_of_session(path: str, query: str) -> Iterator[Any]:
    return _select(file_of(path), query, session_of(path))


def _select(file: str, query: str, *values: str) -> Iterator[Any]:
    import sqlite3
    from pathlib import Path

    with closing(sqlite3.connect(f"{Path(file).absolute().as_uri()}?mode=ro", uri=True)) as database:
        yield from database.execute(query, values)
