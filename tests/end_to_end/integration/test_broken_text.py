"""Text that was cut inside a character is saved, without that character."""

import json
import subprocess
import sys

import pytest

from support.programs import script

HALF_AN_EMOJI = "😀".encode()[:2]
HALVES = pytest.mark.parametrize("half", [rb"\ud83d", HALF_AN_EMOJI], ids=["surrogate", "bytes"])


@pytest.fixture
def saved(root):
    return lambda: "".join(path.read_text(encoding="utf-8") for path in root.rglob("*.md"))


def run(*arguments, stdin=b""):
    return subprocess.run([script("agent-recall"), *arguments], input=stdin, capture_output=True, timeout=120)


def test_the_sdk(memory, saved):
    memory.remember("The 船 leaves \ud83d", tags=["\udc00 boats"])
    memory.correct("Never sail \ud83d", guard={"text": "sail\ud83d"})
    memory.state("write", '{"next_actions": ["Moor \\ud83d"]}')
    assert all(words in saved() for words in ("The 船 leaves", "Never sail", "Moor"))
    assert memory.recall("leaves \ud83d").results


def test_standard_input(repo, saved):
    assert run("remember", "-", stdin="The 船 leaves ".encode() + HALF_AN_EMOJI).returncode == 0
    assert "The 船 leaves" in saved()


def test_standard_input_in_another_encoding_is_refused(repo, saved):
    done = run("remember", "-", stdin="渡船中午离开码头，请不要迟到".encode("gbk"))
    assert b"not UTF-8" in done.stderr
    assert not saved()


@pytest.mark.skipif(sys.platform == "win32", reason="Arguments are not bytes there.")
def test_an_argument(repo, saved):
    assert run("--json", "remember", b"The ferry leaves " + HALF_AN_EMOJI).returncode == 0
    assert "The ferry leaves" in saved()


def test_an_imported_file(repo, saved):
    (repo / "CLAUDE.md").write_bytes("The 船 leaves at noon ".encode() + HALF_AN_EMOJI)
    assert run("bootstrap", "--import").returncode == 0
    assert "The 船 leaves" in saved()


@HALVES
def test_a_hook(repo, saved, half):
    event = {"hook_event_name": "UserPromptSubmit", "cwd": str(repo), "prompt": "Never use npm. HALF"}
    run("hook", stdin=json.dumps(event).encode().replace(b"HALF", half))
    assert "Never use npm" in saved()


@HALVES
def test_the_server_on_stdio(repo, saved, half):
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "a", "version": "1"},
    }
    call = {"name": "remember", "arguments": {"content": "The 船 leaves 😀 HALF"}}
    requests = [
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]
    with subprocess.Popen(
        [script("agent-recall-mcp")], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        for request in requests:
            server.stdin.write(
                json.dumps({"jsonrpc": "2.0", **request}).encode().replace(b"HALF", half) + b"\n"
            )
            server.stdin.flush()
            if "id" in request:
                assert "result" in json.loads(server.stdout.readline())
    assert server.returncode == 0
    assert "The 船 leaves 😀" in saved()
