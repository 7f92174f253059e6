"""The loop in the payloads and answers of Codex, Gemini CLI, Cursor and VS Code."""

import itertools
import json

import pytest

from support.programs import make_repository

RULE = "no, use pnpm, not npm"
MOMENTS = (f"2026-01-05T10:00:00.{number:06}Z" for number in itertools.count())


def codex(event, **fields):
    ids = {"session_id": "s", "turn_id": "t", "tool_use_id": next(MOMENTS)}
    return {"hook_event_name": event, **ids, "transcript_path": None, **fields}


def gemini(event, **fields):
    where = {"session_id": "s", "transcript_path": "/h/.gemini/tmp/chat.jsonl"}
    return {"hook_event_name": event, **where, "timestamp": next(MOMENTS), **fields}


def cursor(event, **fields):
    return {
        "hook_event_name": event,
        "conversation_id": "s",
        "generation_id": "t",
        "cursor_version": "3",
        **fields,
    }


def vscode(event, **fields):
    return {"hookEventName": event, "sessionId": "s", "timestamp": next(MOMENTS), **fields}


# Each client's payloads, its names for the events of the loop, and its shell tool.
CLIENTS = {
    "codex": (codex, "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop", "Bash"),
    "gemini-cli": (gemini, "SessionStart BeforeAgent BeforeTool AfterTool AfterAgent", "run_shell_command"),
    "cursor": (cursor, "sessionStart beforeSubmitPrompt preToolUse postToolUse stop", "Shell"),
    "vscode": (vscode, "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop", "run_in_terminal"),
}


@pytest.fixture
def send(cli, repo, home):
    """Through Claude Code's hook file, unless a client is named."""

    def send(payload, client="claude-code"):
        place = {"workspace_roots": [str(repo)]} if "cursor_version" in payload else {"cwd": str(repo)}
        done = cli("hook", "--client", client, stdin=json.dumps(place | payload), cwd=home)
        assert done.stderr == ""
        return json.loads(done.stdout or "{}")

    return send


def context(answer):
    return answer.get("additional_context") or answer["hookSpecificOutput"]["additionalContext"]


def decision(answer):
    nested = answer.get("hookSpecificOutput", {}).get("permissionDecision")
    return nested or answer.get("decision") or answer.get("permission")


def shell(tool, command):
    return {"tool_name": tool, "tool_input": {"command": command}}


@pytest.mark.parametrize(
    ("client", "keys"),
    [
        ("codex", {"systemMessage", "hookSpecificOutput"}),
        ("gemini-cli", {"systemMessage", "decision", "reason"}),
        ("cursor", {"permission", "user_message", "agent_message"}),
        ("vscode", {"systemMessage", "hookSpecificOutput"}),
    ],
)
def test_the_whole_loop_with_every_event_arriving_twice(send, memory, client, keys):
    payload, events, tool = CLIENTS[client]
    start, prompt, before, after, stop = events.split()

    def twice(event, **fields):
        same = payload(event, **fields)
        return send(same, client), send(same)

    twice(prompt, prompt=RULE)
    assert all(RULE in context(answer) for answer in twice(start))
    for answer in twice(before, **shell(tool, "npm install")):
        assert (set(answer), decision(answer)) == (keys, "deny")
    assert twice(before, **shell(tool, "pnpm install")) == ({}, {})
    twice(after, **shell(tool, "pnpm install"))
    assert twice(stop) == ({}, {})

    [rule] = memory.corrections_list().corrections
    assert (rule.prevented_count, rule.heeded_count, rule.recurrence_count) == (1, 1, 0)


@pytest.mark.parametrize(
    ("client", "expected"), [("codex", "deny"), ("gemini-cli", "deny"), ("cursor", "ask"), ("vscode", "ask")]
)
def test_only_a_client_that_can_ask_is_told_to_and_a_request_lifts_the_guard(send, memory, client, expected):
    memory.correct("ask me before you run git push")
    payload, events, tool = CLIENTS[client]
    _, prompt, before, *_ = events.split()
    assert decision(send(payload(before, **shell(tool, "git push")))) == expected
    send(payload(prompt, prompt="go ahead and run git push"))
    assert send(payload(before, **shell(tool, "git push"))) == {}


@pytest.mark.parametrize(
    ("hunk", "expected"),
    [
        ("*** Update File: migrations/1.sql\n@@\n-a\n+b", "deny"),
        ("*** Delete File: migrations/1.sql", "deny"),
        ("*** Update File: migrations/1.sql\n*** Move to: old.sql", "deny"),
        ("*** Update File: app.js\n@@\n+console.log(1)", "deny"),
        ("*** Update File: app.js\n@@\n console.log(1)\n-console.log(2)\n+run()", None),
        ("*** Add File: notes.txt\n+*** Delete File: migrations/1.sql", None),
    ],
)
def test_every_file_of_a_patch_is_checked(send, memory, hunk, expected):
    memory.correct("never edit migrations/")
    memory.correct("don't add `console.log(` calls")
    patch = f"*** Begin Patch\n*** Add File: cart.py\n+items = []\n{hunk}\n*** End Patch"
    assert decision(send(codex("PreToolUse", **shell("apply_patch", patch)))) == expected


@pytest.mark.parametrize(
    "payload",
    [
        gemini("BeforeTool", tool_name="replace", tool_input={"file_path": "migrations/1.sql"}),
        gemini(
            "BeforeTool",
            tool_name="run_shell_command",
            tool_input={"command": "rm 1.sql", "dir_path": "migrations"},
        ),
        cursor("preToolUse", tool_name="Write", tool_input={"path": "migrations/1.sql", "contents": "x"}),
        cursor("PreToolUse", tool_name="Delete", tool_input={"file_path": "migrations/1.sql"}),
        cursor("beforeShellExecution", command="rm migrations/1.sql"),
        vscode("PreToolUse", tool_name="create_file", tool_input={"filePath": "migrations/1.sql"}),
        vscode("PreToolUse", tool_name="editFiles", tool_input={"files": ["a.py", "migrations/1.sql"]}),
    ],
)
def test_each_clients_own_tools_are_understood(send, memory, payload):
    memory.correct("never edit migrations/")
    assert decision(send(payload)) == "deny"


def test_cursors_two_announcements_of_a_command_count_once(send, memory):
    memory.correct(RULE)
    first = send(cursor("preToolUse", tool_use_id="1", **shell("Shell", "npm i")))
    assert first == send(cursor("beforeShellExecution", command="npm i"))
    assert "Repeating" not in first["agent_message"]
    assert memory.corrections_list().corrections[0].prevented_count == 1


def test_what_hooks_told_gemini_is_not_taken_for_the_users_words(send, memory, monkeypatch):
    monkeypatch.setenv("AGENT_RECALL_CAPTURE_HEADLESS", "1")
    send(
        gemini(
            "BeforeAgent",
            prompt="<hook_context>Hello.\n\nNever use yarn.\n\n</hook_context>\n\nnever use npm",
        )
    )
    assert [rule.rule for rule in memory.corrections_list().corrections] == ["never use npm"]


def test_gemini_is_warned_after_the_call_since_it_would_not_hear_it_before(send, cli):
    cli("correct", RULE)
    cli("config", "guards", "warn")
    assert send(gemini("BeforeTool", **shell("run_shell_command", "npm i"))) == {}
    assert RULE in context(send(gemini("AfterTool", **shell("run_shell_command", "npm i"))))


def test_only_the_adapter_in_use_is_imported(cli, memory, repo, monkeypatch):
    memory.correct(RULE)
    stdin = json.dumps(codex("PreToolUse", cwd=str(repo), **shell("Bash", "npm i")))
    cli("hook", "--client", "codex", stdin=stdin)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    lines = cli("hook", "--client", "codex", stdin=stdin).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip().rpartition(".")[2] for line in lines}
    assert imported & {"codex", "cursor", "vscode", "gemini_cli", "table", "pluggy"} == {"codex"}


def test_rules_hold_in_a_repository_inside_the_project(claude, memory, repo, monkeypatch):
    memory.correct(RULE)
    inner = make_repository(repo / "vendor" / "lib")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo))
    assert claude(inner).attempt("npm i").decision == "deny"
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.parent))  # A plain folder of repositories.
    assert claude(repo).attempt("npm i").decision == "deny"
    assert claude(inner).attempt("npm i").decision is None


def test_a_lift_ends_with_its_turn_even_if_that_was_interrupted(claude, memory):
    memory.correct("never use npm")
    session = claude()
    session.prompt("go ahead and run npm install")
    assert session.attempt("npm install").decision is None
    session.prompt("```\nError: ENOENT\n```")
    assert session.attempt("npm install").decision == "deny"


def test_a_stop_names_every_rule_and_promises_no_question_that_it_cannot_keep(claude, memory, root):
    rules = [memory.correct(text) for text in ("never use yarn", "never edit migrations/")]
    (root / ".local").mkdir(exist_ok=True)
    (root / ".local" / "sessions").write_text("in the way", encoding="utf-8")
    answer = claude().attempt("yarn && rm migrations/1.sql")
    assert all(f"retract {rule.id}" in answer.notice for rule in rules)
    assert "Repeating" not in answer.reason


@pytest.mark.parametrize("flags", [["--bogus"], ["--client", "claude-code"]])
def test_options_before_the_hook_block_nothing(cli, flags):
    assert cli(*flags, "hook", stdin="{}").stdout == ""


def test_a_skill_is_told_once_when_its_file_is_touched(claude, drop, memory):
    memory.remember("Orders live in Postgres.")
    skill = "---\nname: Safe migrations\nfile_globs: ['migrations/**']\n---\n\n## Steps\n\n1. Dump.\n"
    drop("projects/shop/palace/skills/0001-safe.md", skill)
    session = claude()
    session.attempt(tool="Read", file_path="migrations/1.sql")
    assert "Safe migrations" in session.ran().context
    assert session.ran().context == ""


def test_a_gemini_session_is_journaled_from_its_transcript(send, memory, home, repo):
    call = {"id": "1", "name": "write_file", "args": {"file_path": str(repo / "cart.py")}}
    rows = [
        {"kind": "main"},
        {"type": "user", "content": [{"text": "<session_context>Linux</session_context>"}]},
        {
            "type": "user",
            "content": [{"text": "<hook_context>Old news</hook_context>\n\nBuild the shopping cart"}],
        },
        {"type": "gemini", "toolCalls": [call]},
        {"type": "user", "content": [{"functionResponse": {"response": "Written"}}]},
    ]
    (chat := home / "chat.jsonl").write_text(
        "".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8"
    )
    send(gemini("SessionEnd", transcript_path=str(chat)), "gemini-cli")
    [entry] = (home / ".agent-recall/projects/shop/journal").glob("*.md")
    assert "The user asked: Build the shopping cart" in entry.read_text("utf-8")
    assert "- cart.py" in entry.read_text("utf-8")
