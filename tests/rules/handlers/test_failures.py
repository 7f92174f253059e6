"""A hook exits 0 and blocks nothing, whatever goes wrong, and the failure does not stay hidden."""

import json
import sqlite3
from contextlib import closing

import pytest

from agent_recall_core.api import Store

EVENTS = [
    "SessionStart",
    "SubagentStart",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "Stop",
    "SessionEnd",
    "PreCompact",
]
FIELDS = {"prompt": "add a footer", "tool_name": "Bash", "tool_input": {"command": "ls"}}
HOOKS = ["classify_memory", "detect_corrections", "rank", "transcript_readers", "commands", "clients"]
RAISING_PLUGIN = "from agent_recall_core.plugins import hookimpl\nprint('imported')\n" + "".join(
    f"@hookimpl\ndef {name}():\n    print('called')\n    raise SystemExit(2)\n" for name in HOOKS
)


def assert_blocks_nothing(answer):
    assert answer.decision is None
    assert set(answer.raw) <= {"hookSpecificOutput", "systemMessage"}


@pytest.mark.parametrize(
    "stdin", ["", "{", "[1]", "null", "\x00\x01", "[" * 100_000, '{"hook_event_name": 7}'], ids=range(7)
)
@pytest.mark.parametrize("command", ["hook", "hook-correction"])
def test_empty_or_broken_stdin(cli, command, stdin):
    assert cli(command, stdin=stdin).stdout == ""


@pytest.mark.parametrize(
    "flags", [["--bogus"], ["--client"], ["--client", "nobody"], ["--root"], ["-x", "y"]]
)
def test_bad_flags(cli, flags):
    assert cli("hook", *flags, stdin=json.dumps({"hook_event_name": "PreToolUse", **FIELDS})).stdout == ""


@pytest.mark.parametrize("event", EVENTS)
def test_fields_of_the_wrong_type_and_a_missing_transcript(claude, memory, event):
    memory.correct("never use yarn")
    assert_blocks_nothing(claude().send(event, **FIELDS))
    assert_blocks_nothing(claude().send(event, prompt=[1], tool_name=None, tool_input="x", transcript_path=3))
    assert memory.doctor().problems == []


def test_a_locked_store(claude, memory, root):
    memory.correct("never use yarn")
    [index] = (root / ".index").glob("*.sqlite3")
    memory.close()
    with Store(root).storage.lock(), closing(sqlite3.connect(index)) as db:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        session = claude()
        for event in EVENTS:
            assert_blocks_nothing(session.send(event, **FIELDS))
        assert "never use yarn" in session.start().context
        assert "could not save" in session.prompt("never edit migrations/").notice


def test_a_root_that_is_no_folder(claude, root):
    root.write_text("a file", encoding="utf-8")
    for event in EVENTS:
        assert_blocks_nothing(claude().send(event, **FIELDS | {"prompt": "never use yarn"}))


@pytest.mark.parametrize(
    "source", [RAISING_PLUGIN, "print('imported')\nraise RuntimeError('broken')"], ids=["call", "import"]
)
def test_a_raising_plugin_is_skipped_and_reported(claude, cli, install_plugin, source):
    install_plugin(source)
    session = claude()
    session.record("user", "add a footer")
    for event in EVENTS:
        assert_blocks_nothing(session.send(event, **FIELDS))
    assert "saved a rule" in session.prompt("never use yarn").notice
    assert cli.json("recall", "yarn")["results"]
    assert "plugin stranger" in cli("doctor", status=1).stdout


def test_failures_are_reported_by_the_next_start_and_by_doctor(claude, cli):
    for _ in range(3):
        cli("hook", stdin="{")
    start = claude().start()
    assert "3 failures" in start.context
    assert "3 failures" in start.notice
    assert "failed 3 times" in cli.json("doctor", status=1)["problems"][0]["message"]
    assert cli.json("doctor", "--fix") == {"problems": []}


def test_a_newer_store_is_left_alone(claude, memory, drop, cli):
    memory.correct("never use yarn")
    drop("store.json", '{"format": 99}')
    assert claude().attempt("yarn").raw == {}
    assert "Upgrade AgentRecall" in cli("remember", "a note", status=1).stderr


def test_the_aliases_assume_their_event(cli):
    cli("hook-correction", stdin="never use yarn")
    cli("hook-correction", stdin=json.dumps({"user_message": "never edit migrations/"}))
    context = json.loads(cli("hook-start").stdout)["hookSpecificOutput"]["additionalContext"]
    assert "never use yarn" in context
    assert "never edit migrations/" in context
    assert cli("hook-end").stdout == ""


def test_the_pre_tool_hook_imports_nothing_slow(claude, memory, monkeypatch):
    memory.correct("never use yarn")
    claude().attempt("ls")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    answer = claude().attempt("yarn add x")
    imported = {line.rpartition("|")[2].strip() for line in answer.stderr.splitlines()}
    assert answer.decision == "deny"
    assert "agent_recall_rules.handlers.violations" in imported
    assert not imported & {"pluggy", "typer", "mcp", "pydantic", "yaml", "sqlite3", "dataclasses"}
