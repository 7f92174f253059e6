"""Each client's tools reach the guards as the same few kinds, and its failed calls with their errors."""

import json

import pytest

from agent_recall_cli.clients import adapter, sender_of

NPM = {"command": "npm"}
MIGRATIONS = {"paths": "migrations/"}
SECRETS = {"paths": ".env", "access": "read"}
LOGGING = {"text": "console.log("}
TRACKER = {"tool": "WebFetch", "arguments": {"url": "https://tracker.test/*"}}
URLS = ["https://docs.test/a", "https://tracker.test/1"]
PATCH = "*** Begin Patch\n*** Add File: a.js\n+console.log(1)\n*** End Patch"


@pytest.fixture
def hook(cli, repo):
    def hook(client, kind="pre_tool", **fields):
        event = next(name for name, same in adapter(client).events.items() if same == kind)
        payload = {"hook_event_name": event, "session_id": "s", "cwd": str(repo), **fields}
        return cli("hook", "--client", client, stdin=json.dumps(payload)).stdout

    return hook


@pytest.mark.parametrize(
    ("client", "tool", "arguments", "guard"),
    [
        ("claude-code", "Monitor", {"command": "npm test"}, NPM),
        ("claude-code", "Monitor", {"command": "ls"}, {"tool": "Monitor"}),
        ("claude-code", "RunAnything", {"cmd": "npm test"}, NPM),
        ("claude-code", "mcp__desk__execute_command", {"command": "npm test"}, NPM),
        ("claude-code", "mcp__desk__execute_command", {"command": "ls"}, {"tool": "mcp__desk__*"}),
        ("claude-code", "SaveDocument", {"path": "a.js", "content": "console.log(1)"}, LOGGING),
        ("codex", "spawn_agent", {"message": "Count"}, {"tool": "Agent"}),
        ("gemini-cli", "web_fetch", {"prompt": f"Compare {URLS[0]} with {URLS[1]}."}, TRACKER),
        ("gemini-cli", "grep_search", {"pattern": "KEY", "dir_path": ".env"}, SECRETS),
        ("gemini-cli", "read_many_files", {"include": ["a.py", ".env"]}, SECRETS),
        ("gemini-cli", "invoke_agent", {"prompt": "Count"}, {"tool": "Task"}),
        ("gemini-cli", "google_web_search", {"query": "x"}, {"tool": "google_web_search"}),
        ("copilot-cli", "Write", {"path": "a.js", "file_text": "console.log(1)"}, LOGGING),
        ("copilot-cli", "Edit", {"path": "a.js", "old_str": "a", "new_str": "console.log(1)"}, LOGGING),
        ("copilot-cli", "Edit", PATCH, LOGGING),
        ("copilot-cli", "Grep", {"pattern": "KEY", "paths": [".env"]}, SECRETS),
        ("copilot-cli", "my-tracker-close_issue", {}, {"tool": "mcp__my-tracker__close_issue"}),
        ("vscode", "Edit", PATCH, LOGGING),
        ("qwen-code", "run_shell_command", {"command": "rm 1.sql", "directory": "migrations"}, MIGRATIONS),
        ("qwen-code", "web_fetch", {"url": URLS[1], "prompt": "Read it"}, TRACKER),
        ("opencode", "bash", {"command": "rm 1.sql", "workdir": "migrations"}, MIGRATIONS),
        ("opencode", "apply_patch", {"patchText": PATCH}, LOGGING),
        ("opencode", "read", {"filePath": ".env"}, SECRETS),
        ("hermes", "web_extract", {"urls": URLS}, TRACKER),
        ("vscode", "send_to_terminal", {"id": "1", "command": "npm test"}, NPM),
        ("vscode", "create_and_run_task", {"task": {"command": "npm", "args": ["test"]}}, NPM),
        ("vscode", "edit_notebook_file", {"filePath": "a.js", "newCode": ["console.log(1)"]}, LOGGING),
        ("vscode", "fetch_webpage", {"urls": URLS}, TRACKER),
        ("vscode", "grep_search", {"query": "KEY", "includePattern": ".env"}, SECRETS),
        ("cursor", "Fetch", {"url": URLS[1]}, TRACKER),
        ("cursor", "Grep", {"pattern": "KEY", "file_path": ".env"}, SECRETS),
        ("devin", "write_to_process", {"shell_id": "1", "text_input": "npm test\n"}, NPM),
        ("claude-code", "exec", {"command": "npm test"}, NPM),
    ],
)
def test_a_guard_knows_no_clients_names(hook, cli, repo, client, tool, arguments, guard):
    (repo / ".env").touch()
    cli("correct", "Keep to the rule", "--guard", json.dumps(guard))
    assert "AgentRecall stopped this call" in hook(client, tool_name=tool, tool_input=arguments)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("mcp__ssh__execute_command", {"command": "npm test"}),
        ("mcp__docker__run_command", {"container": "web", "command": "npm test"}),
        ("mcp__docs__explain", {"command": "npm test"}),
        ("mcp__github__create_or_update_file", {"repo": "x", "path": "migrations/1.sql", "content": "x"}),
        ("Memory", {"command": "npm", "path": "/memories"}),
        ("ShowDocument", {"path": "migrations/1.sql", "content": "x"}),
    ],
)
def test_a_tool_that_only_looks_alike_is_left_alone(hook, cli, tool, arguments):
    cli("correct", "Keep to the rule", "--guard", json.dumps({"any": [NPM, MIGRATIONS]}))
    assert hook("claude-code", tool_name=tool, tool_input=arguments) == ""


def test_cursor_tells_the_user_how_to_end_a_rule_only_where_the_agent_does_not_read(hook, memory):
    rule = memory.correct("never use npm")
    assert "retract" not in hook("cursor", tool_name="Shell", tool_input={"command": "npm i"})
    answer = json.loads(hook("cursor", "prompt", prompt="Carry on."))
    assert f"retract {rule.id}" in answer.pop("user_message")
    assert "retract" not in str(answer)


def test_a_question_tells_only_the_user_how_to_end_its_rule(claude, memory):
    rule = memory.correct("ask me before you run git push")
    answer = claude().attempt("git push")
    assert (answer.decision, "retract" in answer.reason) == ("ask", False)
    assert f"retract {rule.id}" in answer.notice


def test_cursor_is_not_told_to_ask_about_an_mcp_call_which_it_would_run(hook, cli):
    cli("correct", "Ask first", "--guard", '{"tool": "mcp__tracker__close", "action": "ask"}')
    answer = hook("cursor", tool_name="MCP:close", mcp_server_name="tracker", tool_input="{}")
    assert json.loads(answer)["permission"] == "deny"


@pytest.mark.parametrize(
    ("variable", "payload", "sender"),
    [
        ("DEVIN_PROJECT_DIR", {"prompt_id": "1"}, "devin"),
        ("DEVIN_PROJECT_DIR", {"transcript_path": "/h/.claude/projects/a/1.jsonl"}, "claude-code"),
        ("COPILOT_CLI", {"timestamp": "now"}, "copilot-cli"),
        ("COPILOT_CLI", {"prompt_id": "1"}, "claude-code"),
        ("COPILOT_CLI", {"hookEventName": "Stop"}, "vscode"),
    ],
)
def test_a_payload_outweighs_a_variable_that_may_be_inherited(monkeypatch, variable, payload, sender):
    monkeypatch.setenv(variable, "1")
    assert sender_of(payload) == sender


@pytest.mark.parametrize(("version", "lines"), [("1.0.102", 2), ("1.0.9", 1)])
def test_copilot_shows_the_user_a_notice_as_a_line_of_progress(hook, memory, monkeypatch, version, lines):
    rule = memory.correct("never use npm")
    monkeypatch.setenv("COPILOT_CLI_BINARY_VERSION", version)
    *progress, answer = map(json.loads, hook("copilot-cli", tool_name="Bash", tool_input=NPM).splitlines())
    assert [f"retract {rule.id}" in line["message"] for line in progress] == [True] * (lines - 1)
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"


@pytest.mark.parametrize(
    ("platform", "opening", "rules"),
    [("cli", "", 1), ("cli", "Review the conversation above. ", 0), ("cron", "", 0), ("subagent", "", 0)],
)
def test_only_a_person_at_hermes_makes_a_rule(hook, memory, platform, opening, rules):
    hook("hermes", "prompt", extra={"platform": platform, "user_message": f"{opening}Never use yarn."})
    assert len(memory.corrections_list().corrections) == rules
