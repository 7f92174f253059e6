"""Makes the mirror hold what the files hold.

The queue is the difference between the store and a record of what was sent, so an edit by hand is carried
like any write, and a sync that was cut off has lost nothing.

Of a forgotten memory the mirror keeps the id and a hash of each passage, so that no machine sends it again.
No statement is prepared and no lock outlives a transaction, so a pooler in transaction mode works.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from psycopg.types.json import Jsonb

from agent_recall_core.api import AgentRecallError, Store
from agent_recall_semantic.postgres import outgoing, projects, schema, state, vectors
from agent_recall_semantic.postgres.address import Address
from agent_recall_semantic.postgres.connection import Cursor, Server, UnreachableError, connect
from agent_recall_semantic.postgres.outgoing import Progress

_FILES_PER_BATCH = 200
_REGISTER = """
    INSERT INTO machines (id, name, remotes) VALUES (%s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET name = excluded.name, remotes = excluded.remotes, synced = now()
    RETURNING revision
"""
_HASH = "sha256(convert_to(p.text, 'UTF8'))"
_FORGET = f"""
    WITH new AS (
        INSERT INTO forgotten
        SELECT key, value, ARRAY(SELECT {_HASH} FROM passages p WHERE p.id = value) FROM jsonb_each_text(%s)
        ON CONFLICT DO NOTHING RETURNING id
    )
    DELETE FROM passages WHERE id IN (SELECT id FROM new)
"""
_ADD_FILES = "INSERT INTO files SELECT %s, key, value::bigint FROM jsonb_each_text(%s)"
_ADD_PASSAGES = f"""
    INSERT INTO passages (machine, file, id, kind, project, title, text, path, date, status, terms)
    SELECT %s, file, id, kind, project, title, text, path, date, status,
        tsvector_to_array(to_tsvector('english', words))
    FROM jsonb_to_recordset(%s) AS p (
        file text, id text, kind text, project text, title text, text text, path text, date text,
        status text, words text, has_own_id boolean
    )
    WHERE NOT EXISTS (SELECT FROM forgotten f WHERE f.id = p.id AND (has_own_id OR {_HASH} = ANY(f.hashes)))
"""
_ADD_WITHDRAWN = """
    INSERT INTO withdrawn SELECT DISTINCT %s, file, id FROM jsonb_to_recordset(%s) AS w (file text, id text)
"""


class Sent(NamedTuple):
    files: int
    removed: int
    vectors: int


@dataclass
class Manifest:
    """What the server has from this machine. It only spares asking, and counts only at that revision."""

    revision: str = ""
    stamps: dict[str, int] = field(default_factory=dict)
    forgettings: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, root: str) -> "Manifest":
        try:
            return cls(**state.read(root, state.SENT))
        except TypeError:
            return cls()

    def changes(self, files: Mapping[str, outgoing.File]) -> tuple[list[str], list[str]]:
        """The keys of the files to remove, and of those to send."""
        changed = [key for key, file in files.items() if self.stamps.get(key) != file.stamp]
        return [key for key in self.stamps if key not in files], changed


def sync(store: Store, address: Address, progress: Progress = lambda *_: None) -> Sent:
    """Hold `state.lock`. How it went is kept for the status."""
    outcome = {"at": datetime.now(UTC).isoformat(timespec="seconds")}
    try:
        with connect(address) as server:
            upload = _Upload(store, server)
            try:
                files, removed = upload.send_changes(progress)
            finally:
                state.write(store.root, state.SENT, vars(upload.manifest))
            sent = Sent(files, removed, vectors.fill(store, server, upload.machine.id, progress))
    except AgentRecallError as error:
        is_offline = isinstance(error, UnreachableError)
        state.write(store.root, state.OUTCOME, {**outcome, "error": str(error), "offline": is_offline})
        raise
    state.write(store.root, state.OUTCOME, outcome)
    state.remove(store.root, state.TIMED_OUT)
    return sent


def forget(cursor: Cursor, forgettings: Mapping[str, str]) -> int:
    """Remove memories, whichever machine sent them, and count their passages. An event acts once."""
    return cursor.execute(_FORGET, [Jsonb(forgettings)]).rowcount


def stamps_on_server(cursor: Cursor, machine: str) -> dict[str, int]:
    return dict(cursor.execute("SELECT key, stamp FROM files WHERE machine = %s", [machine]).fetchall())


class _Upload:
    def __init__(self, store: Store, server: Server) -> None:
        self._store, self._server = store, server
        self.machine = state.this_machine(store.root)
        self.manifest = Manifest.load(store.root)
        remotes = Jsonb(projects.remotes_in(store))
        with server.writing() as cursor:
            schema.check(cursor)
            [(revision,)] = cursor.execute(_REGISTER, [*self.machine, remotes]).fetchall()
            # After a crash, on another server, or on one that was restored from a backup.
            if not revision or revision != self.manifest.revision:
                self.manifest = Manifest(revision, stamps_on_server(cursor, self.machine.id))

    def send_changes(self, progress: Progress) -> tuple[int, int]:
        """Removals go first, so that a long backlog does not keep a forgotten memory alive."""
        files = outgoing.files(self._store)
        self._forget(outgoing.forgettings(self._store))
        gone, changed = self.manifest.changes(files)
        for batch in _batches(gone):
            self._replace(batch, {})
        done = 0
        for batch in _batches(changed):
            self._replace(batch, {key: files[key] for key in batch})
            done += len(batch)
            progress("files", done, len(changed))
        return len(changed), len(gone)

    def _forget(self, forgettings: dict[str, str]) -> None:
        if new := forgettings.keys() - self.manifest.forgettings:
            with self._transaction() as cursor:
                forget(cursor, {event: forgettings[event] for event in new})
            self.manifest.forgettings = list(forgettings)

    def _replace(self, keys: Sequence[str], files: Mapping[str, outgoing.File]) -> None:
        rows = outgoing.rows(self._store, [file.path for file in files.values()])
        stamps = {key: file.stamp for key, file in files.items()}
        with self._transaction() as cursor:
            cursor.execute("DELETE FROM files WHERE machine = %s AND key = ANY(%s)", [self.machine.id, keys])
            added = {_ADD_FILES: stamps, _ADD_PASSAGES: rows.passages, _ADD_WITHDRAWN: rows.withdrawn}
            for statement, values in added.items():
                if values:
                    cursor.execute(statement, [self.machine.id, Jsonb(values)])
        for key in keys:
            self.manifest.stamps.pop(key, None)
        self.manifest.stamps.update(stamps)

    @contextmanager
    def _transaction(self) -> Iterator[Cursor]:
        revision = os.urandom(8).hex()
        with self._server.writing() as cursor:
            yield cursor
            cursor.execute("UPDATE machines SET revision = %s WHERE id = %s", [revision, self.machine.id])
        self.manifest.revision = revision


def _batches(keys: list[str]) -> Iterator[list[str]]:
    return (keys[start : start + _FILES_PER_BATCH] for start in range(0, len(keys), _FILES_PER_BATCH))
