"""Faults of programs that start, stop and run side by side."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from support.programs import git, script

CLIENT = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
HANDSHAKE = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": CLIENT}


def cycle(command, message):
    """Start a program, take its answer, and close its stdin. Returns the answer and its process group."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, start_new_session=True, **pipes) as program:
        program.stdin.write(json.dumps(message).encode() + b"\n")
        if "hook" in command:
            program.stdin.close()
        answer = json.loads(program.stdout.readline())
        program.stdin.close()
        assert program.wait(30) == 0
    return answer, program.pid


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="process groups")
def test_no_child_outlives_its_program(memory, repo):
    memory.correct("never use yarn")
    start = {"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(repo)}
    runs = [([script("agent-recall"), "hook"], start)] * 48 + [([script("agent-recall-mcp")], HANDSHAKE)] * 2
    for command, message in runs:
        _, group = cycle(command, message)
        with pytest.raises(ProcessLookupError):
            os.killpg(group, 0)


@pytest.mark.slow
def test_the_handshake_builds_no_index(repo, root):
    folder = root / "projects" / "shop" / "journal"
    folder.mkdir(parents=True)
    for number in range(20_000):
        (folder / f"{number}.md").write_bytes(b"a note")
    answer, _ = cycle([script("agent-recall-mcp")], HANDSHAKE)
    assert answer["result"]["serverInfo"]["name"] == "agent-recall"
    assert not list(root.rglob("*.sqlite3"))


def test_parallel_calls_to_one_server_all_count(memory):
    async def talk():
        server = StdioServerParameters(
            command=script("agent-recall-mcp"), env=dict(os.environ), cwd=os.getcwd()
        )
        async with Client(server) as client:
            saves = (client.call_tool("remember", {"content": f"walrus {number}"}) for number in range(4))
            return [*await asyncio.gather(*saves), await client.call_tool("recall", {"query": "walrus"})]

    assert not any(result.is_error for result in asyncio.run(talk()))
    assert len(memory.recall("walrus").results) == 4


def test_a_save_needs_no_orderly_exit(memory):
    code = "import os, agent_recall_sdk as sdk; sdk.AgentRecall().remember('walrus'); os._exit(0)"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert [hit.text for hit in memory.recall("walrus").results] == ["walrus"]


def test_a_whole_session_writes_nothing_into_the_repository(cli, claude, repo):
    before = sorted(repo.rglob("*"))
    cli("setup", "--client", "claude-code", "--yes")
    session = claude()
    session.start()
    session.record("user", "add a footer")
    session.prompt("never use yarn")
    session.attempt("ls")
    session.ran()
    session.stop()
    session.end()
    cli("session-end", "Decision: footers are blue")
    assert sorted(repo.rglob("*")) == before
    assert git(repo, "status", "--porcelain", "--ignored") == ""


def test_a_write_outlasts_a_reader_that_holds_the_file_as_on_windows(memory, monkeypatch):
    replace, refusals = os.replace, [PermissionError(13, "Access is denied")] * 2

    def replace_unless_open(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)
    assert os.path.exists(memory.remember("walrus").path)
