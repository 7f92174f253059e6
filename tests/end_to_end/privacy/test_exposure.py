"""A day's use through every surface reaches no network, and leaves nothing that another user could read."""

import asyncio
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from support.programs import script

pytestmark = pytest.mark.real_processes

# Python runs this at the start of every program. asyncio's own socket pair is no connection to anything.
WATCHER = """
import os, sys

def note(line):
    with open(os.environ["WATCH_LOG"], "a", encoding="utf-8") as log:
        log.write(line + "\\n")

def watch(event, arguments):
    if event.startswith(("socket.connect", "socket.bind", "socket.send", "socket.get")):
        if event != "socket.gethostname" and "socketpair" not in sys._getframe(1).f_code.co_name:
            note(event)
    elif event in ("subprocess.Popen", "os.system", "os.exec"):
        note(f"runs {os.path.basename(str(arguments[0] or arguments[1]).split()[0])}")

note("watched")
sys.addaudithook(watch)
"""
SDK_USE = """
from agent_recall_sdk import AgentRecall
with AgentRecall() as memory:
    memory.session_end("Decision: we use queues", ["Retry with backoff"], "Ship it")
    memory.digest_store("Audit", "Invoices are rounded twice")
    memory.skill_write("Release", "releasing", ["tag"])
    memory.pipeline_open("Launch", "go live")
    memory.forget(memory.remember("a note", "note").id)
    memory.config("guards", "warn")
    memory.corrections_sync("AGENTS.md")
    memory.rollup(min_entries=1)
    memory.projects_rename("shop", "store")
    assert memory.recall("queues", all_projects=True).results
"""


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """Gives what the programs that the test starts have done."""
    (tmp_path / "sitecustomize.py").write_text(WATCHER, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("WATCH_LOG", str(tmp_path / "watch.log"))
    return lambda: (tmp_path / "watch.log").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


async def use_the_server():
    server = StdioServerParameters(command=script("agent-recall-mcp"), env=dict(os.environ), cwd=os.getcwd())
    async with Client(server) as client:
        for tool, arguments in [
            ("session_start", {}),
            ("remember", {"content": "We use GraphQL"}),
            ("recall", {"query": "graphql"}),
            ("check", {"goal": "Add a cart"}),
            ("session_end", {"summary": "Added a cart"}),
        ]:
            assert not (await client.call_tool(tool, arguments)).is_error


def test_a_days_use(cli, claude, repo, root, drop, watched, open_umask):
    (repo / "CLAUDE.md").write_text("Never edit migrations/.", encoding="utf-8")
    cli("setup", "--client", "claude-code", "--yes")
    cli("bootstrap", "--import")
    session = claude()
    session.start()
    session.record("user", "add a footer")
    session.prompt("never use yarn")
    assert session.attempt("yarn").decision == "deny"
    session.end()
    cli("hook", stdin="{")
    asyncio.run(use_the_server())
    cli("dream")
    cli("recall", "footer")
    subprocess.run([sys.executable, "-c", SDK_USE], check=True)

    assert watched().count("watched") >= 11
    assert set(watched()) <= {"watched", "runs git", "runs git.exe"}
    if os.name == "posix":
        assert [path for path in (root, *root.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_the_watcher_sees_a_connection(watched):
    code = (
        "import socket; s = socket.create_server(('127.0.0.1', 0)); socket.socket().connect(s.getsockname())"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert "socket.connect" in watched()
