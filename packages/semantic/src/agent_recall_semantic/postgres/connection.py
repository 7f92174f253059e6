"""A connection that is safe behind a transaction pooler: nothing that it sets outlives a transaction."""

import math
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

import psycopg
from psycopg import errors

from agent_recall_core.api import AgentRecallError
from agent_recall_semantic.postgres.address import Address

Cursor: TypeAlias = psycopg.Cursor[tuple[Any, ...]]

WRONG_ROLE = "Connect as the role that ran `--migrate`, or as a member of it."
_UNKNOWN_TENANT = (
    "The pooler does not know this project. The user must be postgres.REF, the host must be the one under "
    "Connect in the project's dashboard, and the project must not be paused."
)
_LONGEST_CONNECT = 10
_REFUSED_LOGIN = ("password", "authentication", "does not exist", "pg_hba.conf")
# Supabase keeps pgvector in a schema of its own.
_BEGIN = """
    SELECT set_config('statement_timeout', %(limit)s, true),
        set_config('idle_in_transaction_session_timeout', %(limit)s, true),
        set_config('jit', 'off', true),
        set_config('search_path', concat_ws(', ', 'agent_recall',
            (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector')), true)
"""
_WRITERS_LOCK = 0x41_52_45_43


class MirrorError(AgentRecallError):
    """The server refused something. No such error's message holds the password."""


class UnreachableError(MirrorError):
    """There is no connection, or it broke."""


class NotMigratedError(MirrorError):
    def __init__(self) -> None:
        super().__init__("The server has no AgentRecall tables. Run `agent-recall setup postgres --migrate`.")


class Server:
    def __init__(self, connection: psycopg.Connection[tuple[Any, ...]], timeout: float) -> None:
        self._connection = connection
        self._timeout = timeout

    @contextmanager
    def reading(self) -> Iterator[Cursor]:
        with self._watched(), self._connection.transaction(), self._connection.cursor() as cursor:
            cursor.execute(_BEGIN, {"limit": str(math.ceil(self._timeout * 1000))})
            yield cursor

    @contextmanager
    def writing(self) -> Iterator[Cursor]:
        """Machines take turns, so that none adds a memory while another is forgetting it."""
        with self.reading() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITERS_LOCK])
            yield cursor

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Cut the line when the time is up: libpq would wait for ever on a server that has gone silent."""
        with socket.socket(fileno=socket.dup(self._connection.fileno())) as line:
            timer = threading.Timer(self._timeout, _cut, [line])
            timer.daemon = True
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()


@contextmanager
def connect(address: Address, timeout: float = 60) -> Iterator[Server]:
    """`timeout` is how many seconds a transaction may take. Raises only MirrorError."""
    defaults = {
        "connect_timeout": math.ceil(min(timeout, _LONGEST_CONNECT)),
        "application_name": "agent-recall",
    }
    options: dict[str, Any] = {**defaults, **address.options, "client_encoding": "UTF8"}
    try:
        with psycopg.connect(autocommit=True, prepare_threshold=None, **options) as connection:
            yield Server(connection, timeout)
    except psycopg.Error as error:
        raise _explained(error, address) from None


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _explained(error: psycopg.Error, address: Address) -> MirrorError:
    # Only the first line: the details of a server's error can quote a memory.
    reason = str(error).strip().partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:")
    reason = address.conceal(reason.strip(" ."))
    if isinstance(error, errors.UndefinedTable):
        return NotMigratedError()
    if isinstance(error, errors.InsufficientPrivilege):
        return MirrorError(f"{address} refused: {reason}. {WRONG_ROLE}")
    if re.search(r"(?i)tenant.*user.* not found", reason):
        return MirrorError(f"{address} refused: {reason}. {_UNKNOWN_TENANT}")
    # SQLSTATE classes 08 and 57 are a lost connection and a server that stops. A failed login has none.
    is_lost = isinstance(error, psycopg.OperationalError) and (error.sqlstate or "08")[:2] in ("08", "57")
    if is_lost and not any(sign in reason for sign in _REFUSED_LOGIN):
        return UnreachableError(f"{address} is unreachable: {reason}.")
    return MirrorError(f"{address} refused: {reason}.")
