"""Whatever a plugin prints, the programs' standard output holds only their answers."""

import json
import subprocess

import pytest

from support.programs import run, script

NOISY = """
import atexit, os, subprocess, sys
from agent_recall_core.plugins import hookimpl

def shout(when):
    print("noise", when)
    print("noise", when, file=sys.__stdout__)
    os.write(1, b"noise\\n")
    subprocess.run([sys.executable, "-c", "print('noise')"], stdin=subprocess.DEVNULL)

shout("at import")
atexit.register(shout, "at exit")

@hookimpl
def commands():
    shout("in a hook")
    return []

@hookimpl
def classify_memory():
    shout("in a hook")
"""
CLIENT = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
REMEMBER = {"name": "remember", "arguments": {"content": "The 海象 logo is green"}}


@pytest.fixture(autouse=True)
def noisy(repo, install_plugin):
    install_plugin(NOISY)


@pytest.mark.parametrize("words", [["remember", "The logo is green"], ["recall", "logo"], ["bootstrap"]])
def test_json_output_is_one_value(cli, words):
    done = cli("--json", *words)
    assert isinstance(json.loads(done.stdout), dict)
    assert "noise at import" in done.stderr
    assert "noise at exit" in done.stderr


def test_also_through_ar_which_loads_the_plugins_to_know_its_commands():
    assert isinstance(json.loads(run(script("ar"), "status", "--json")), dict)


def test_a_completion_script_stays_a_script(cli):
    printed = cli("completion", "bash").stdout
    assert "complete" in printed
    assert "noise" not in printed


@pytest.mark.parametrize("command", [["agent-recall-mcp"], ["agent-recall", "mcp"]])
def test_the_server_writes_only_its_messages(command, tmp_path):
    messages = [
        {"id": 1, "method": "initialize", "params": CLIENT},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": REMEMBER},
    ]
    with (tmp_path / "stderr").open("wb") as stderr:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr, "bufsize": 0}
        with subprocess.Popen([script(command[0]), *command[1:]], **pipes) as server:
            for message in messages:
                server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
                if "id" in message:
                    assert json.loads(server.stdout.readline())["id"] == message["id"]
            server.stdin.close()
            assert server.stdout.read() == b""
    assert b"noise in a hook" in (tmp_path / "stderr").read_bytes()
