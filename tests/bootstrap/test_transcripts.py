"""Each client's past sessions, as turns."""

import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from agent_recall_bootstrap.plugin import transcript_readers

TYPED = "never use yarn"
PATCH = "*** Begin Patch\n*** Add File: /shop/a.py\n+x\n*** End Patch"


@pytest.fixture
def past(home):
    """Writes a client's file, and gives all that its reader then finds."""

    def past(client, path=None, rows=()):
        if path:
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        [reader] = (reader for reader in transcript_readers(client) if reader.client == client)
        turns = [turn for found in reader.find(str(home)) for turn in reader.read(found)]
        return [
            (turn.call.name if turn.call else turn.kind, turn.text or turn.action, turn.cwd) for turn in turns
        ]

    return past


def test_codex_in_code_mode(past):
    def completed(**item):
        return {"type": "event_msg", "payload": {"type": "item_completed", "item": item}}

    rows = [
        {"type": "session_meta", "payload": {"cwd": "/shop"}},
        completed(type="UserMessage", id="1", content=[{"type": "text", "text": TYPED}]),
        {
            "type": "response_item",
            "payload": {"type": "custom_tool_call", "name": "exec", "input": "await x"},
        },
        completed(
            type="CommandExecution", id="exec-1", command=["bash", "-c", "ls"], cwd="file:///shop/a%20b"
        ),
        completed(type="McpToolCall", id="exec-2", server="memo", tool="session_end", arguments={}),
    ]
    assert past("codex", ".codex/sessions/rollout-1.jsonl", rows) == [
        ("prompt", TYPED, "/shop"),
        ("Bash", "ls", "/shop/a b"),
        ("mcp__memo__session_end", "mcp__memo__session_end", "/shop"),
    ]


def test_an_older_chat_of_gemini_cli_whose_folder_is_known_by_its_hash(past, home):
    digest = hashlib.sha256(b"/shop").hexdigest()
    call = {"id": "1", "name": "run_shell_command", "args": {"command": "ls"}}
    messages = [{"type": "user", "content": TYPED}, {"type": "gemini", "toolCalls": [call]}]
    past("gemini-cli", ".gemini/trustedFolders.json", [{"/blog": "TRUST_FOLDER", "/shop": "TRUST_FOLDER"}])
    found = past("gemini-cli", f".gemini/tmp/{digest}/chats/session-1.json", [{"messages": messages}])
    assert found == [("prompt", TYPED, "/shop"), ("Bash", "ls", "/shop")]


def test_copilot_cli_without_what_agents_and_hooks_said(past):
    refusal = (
        f"Denied by user via preToolUse hook prompt: Ask. The user provided the following feedback: {TYPED}"
    )
    rows = [
        {"type": "session.start", "data": {"context": {"cwd": "/shop"}}},
        {"type": "user.message", "data": {"content": "Tidy up"}},
        {"type": "user.message", "data": {"content": "Count", "source": "agent-1"}, "agentId": "2"},
        {"type": "user.message", "data": {"content": "⟦agentrecall:memory⟧\nAgentRecall held the turn"}},
        {"type": "tool.execution_start", "data": {"toolName": "apply_patch", "arguments": PATCH}},
        {"type": "tool.execution_complete", "data": {"error": {"message": refusal}}},
        {"type": "tool.execution_complete", "data": {"error": {"message": f"cat said: {refusal}"}}},
    ]
    found = past("copilot-cli", ".copilot/session-state/1/events.jsonl", rows)
    assert found == [("prompt", "Tidy up", "/shop"), ("Edit", "Edit", "/shop"), ("feedback", TYPED, "/shop")]


def test_vscode_where_the_workspace_names_its_folder(past):
    storage = ".config/Code/User/workspaceStorage/1"
    rows = [{"type": "user.message", "data": {"content": TYPED}}]
    assert past("vscode", f"{storage}/GitHub.copilot-chat/transcripts/1.jsonl", rows) == []
    assert past("vscode", f"{storage}/workspace.json", [{"folder": "file:///shop"}]) == [
        ("prompt", TYPED, "/shop")
    ]


def test_qwen_code_without_what_hooks_added(past):
    parts = [{"text": TYPED}, {"text": "Always use npm."}]
    call = {"functionCall": {"id": "1", "name": "write_file", "args": {"file_path": "a.py", "content": ""}}}
    rows = [
        {"type": "user", "cwd": "/shop", "message": {"parts": parts}},
        {"type": "user", "provenance": "system", "message": {"parts": parts}},
        {"type": "assistant", "cwd": "/shop", "message": {"parts": [call]}},
    ]
    found = past("qwen-code", ".qwen/projects/-shop/chats/1.jsonl", rows)
    assert found == [("prompt", TYPED, "/shop"), ("Write", "Write a.py", "/shop")]


def test_the_database_of_opencode(past, home):
    refusal = (
        f"The user rejected permission to use this specific tool call with the following feedback: {TYPED}"
    )
    parts = [
        ("main", "user", {"type": "text", "text": '"Tidy \\"up\\""'}),
        ("main", "user", {"type": "text", "text": "A briefing", "synthetic": True}),
        (
            "main",
            "assistant",
            {"type": "tool", "tool": "bash", "state": {"input": {"command": "ls"}, "error": refusal}},
        ),
        ("sub", "user", {"type": "text", "text": "Count"}),
    ]
    (folder := home / ".local/share/opencode").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "opencode.db")) as database, database:
        database.executescript("""
            CREATE TABLE session (id, parent_id, directory, time_created);
            CREATE TABLE message (id, session_id, data);
            CREATE TABLE part (id, message_id, time_created, data);
            INSERT INTO session VALUES ('main', NULL, '/shop', 1), ('sub', 'main', '/shop', 2);
        """)
        for number, (session, role, part) in enumerate(parts):
            database.execute(
                "INSERT INTO message VALUES (?, ?, ?)", [number, session, json.dumps({"role": role})]
            )
            database.execute(
                "INSERT INTO part VALUES (?, ?, ?, ?)", [number, number, number, json.dumps(part)]
            )
    assert past("opencode") == [
        ("prompt", 'Tidy "up"', "/shop"),
        ("Bash", "ls", "/shop"),
        ("feedback", TYPED, "/shop"),
    ]


def test_a_damaged_database_is_reported_and_stops_no_import(cli, home):
    (folder := home / ".local/share/opencode").mkdir(parents=True)
    (folder / "opencode.db").write_bytes(b"no database" * 100)
    assert "opencode.db" in cli("bootstrap").stdout
