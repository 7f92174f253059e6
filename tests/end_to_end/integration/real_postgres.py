"""A real PostgreSQL with pgvector, and a real PgBouncer, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

PASSWORD = "plum-Orchard-81"
# Both programs refuse to run as root.
_NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
_USER = _NOBODY if os.name == "posix" and os.geteuid() == 0 else {}


def find(name):
    folders = [os.environ.get("INTEGRATION_POSTGRES"), os.environ.get("PATH"), "/usr/sbin"]
    path = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    if not path:
        pytest.skip(f"{name} must be in INTEGRATION_POSTGRES or on PATH; see CONTRIBUTING.md")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


@contextmanager
def _scratch_folder():
    """Not under pytest's, which only its owner can enter."""
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            os.chown(folder, _USER["user"], _USER["group"])
        yield Path(folder)


class _Program:
    def __init__(self, folder, command, port, stop_signal):
        self._stop_signal = stop_signal
        self._log = folder / "log"
        self._command = command
        self.port = port
        self._process = None

    def start(self):
        if self._process is None:
            with self._log.open("ab") as log:
                self._process = subprocess.Popen(
                    self._command, cwd=self._log.parent, stdout=log, stderr=log, **_USER
                )
            eventually(self._is_ready)

    def stop(self):
        """Without a clean shutdown, as in a crash."""
        if self._process:
            self._process.send_signal(self._stop_signal)
            self._process.wait(60)
            self._process = None

    def url(self, database, role="owner"):
        return f"postgresql://{role}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def _is_ready(self):
        assert self._process.poll() is None, self._log.read_text(encoding="utf-8")
        try:
            psycopg.connect(self.url("postgres", "admin")).close()
        except psycopg.OperationalError:
            return False
        return True


class Database:
    """Set up like a Supabase project: its owner is no superuser, and pgvector is in `extensions`."""

    def __init__(self, server, pgvector=True):
        self.server = server
        self.name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(server.url("postgres", "admin"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {self.name} OWNER owner")
        if pgvector:
            self.sql(
                "CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions; "
                "GRANT USAGE ON SCHEMA extensions TO PUBLIC; "
                "ALTER DEFAULT PRIVILEGES FOR ROLE owner GRANT ALL ON TABLES TO anon; "
                "ALTER DEFAULT PRIVILEGES FOR ROLE owner GRANT ALL ON SCHEMAS TO anon"
            )

    def drop(self):
        self.server.start()  # A test may have left it stopped.
        with psycopg.connect(self.server.url("postgres", "admin"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {self.name} WITH (FORCE)")

    def url(self, role="owner"):
        return self.server.url(self.name, role)

    def sql(self, statement, role="admin"):
        with psycopg.connect(self.url(role), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def tables(self):
        rows = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'agent_recall'")
        return [f"agent_recall.{name}" for (name,) in rows]

    def dump(self):
        """Every row of every table, in lower case."""
        rows = self.sql(" UNION ALL ".join(f"SELECT t::text FROM {table} t" for table in self.tables()))
        return "\n".join(row for (row,) in rows).lower()

    def texts(self):
        return sorted(text for (text,) in self.sql("SELECT text FROM agent_recall.passages"))


@contextmanager
def _running(program):
    try:
        program.start()
        yield program
    finally:
        program.stop()


@contextmanager
def postgres():
    with _scratch_folder() as folder:
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        options = [
            "-U",
            "admin",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--locale=C",
            "-N",
        ]
        made = subprocess.run(
            [find("initdb"), "-D", "data", *options],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            **_USER,
        )
        assert made.returncode == 0, made.stderr
        port = free_port()
        command = [find("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with _running(_Program(folder, command, port, signal.SIGQUIT)) as server:
            with psycopg.connect(server.url("postgres", "admin"), autocommit=True) as connection:
                for role in ("owner", "anon"):
                    connection.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
            yield server


@contextmanager
def pooler(server):
    """In transaction mode. Clients go round its connections, each of which is reset after a transaction."""
    with _scratch_folder() as folder:
        port = free_port()
        (folder / "users").write_text(f'"admin" "{PASSWORD}"\n"owner" "{PASSWORD}"\n', encoding="utf-8")
        settings = f"""\
[databases]
* = host=127.0.0.1 port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
server_reset_query_always = 1
"""
        (folder / "pgbouncer.ini").write_text(settings, encoding="utf-8")
        with _running(
            _Program(folder, [find("pgbouncer"), "pgbouncer.ini"], port, signal.SIGKILL)
        ) as running:
            yield running
