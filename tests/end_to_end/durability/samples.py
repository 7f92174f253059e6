"""Well-formed transcripts and hook payloads of each client, for the fuzzers to damage."""

import json

LAST_WORDS = "Now add the café page"
_AT = "2026-01-05T10:00:00Z"
_RULE = "no, never use yarn here"
_PATCH = "*** Begin Patch\n*** Update File: a.js\n*** Move to: vendor/a.js\n-old\n+console.log(1)\n"
_EDIT = {"file_path": "vendor/a.js", "old_string": "a", "new_string": "console.log(1)"}
_SHELL = {"command": "npm install"}


def _claude(kind, content, **more):
    row = {"type": kind, "uuid": "u", "timestamp": _AT, "cwd": "/nowhere/shop"}
    return {**row, "message": {"role": kind, "content": content}, **more}


def _codex(kind, **payload):
    return {"timestamp": _AT, "type": kind, "payload": payload}


def _event(name, **fields):
    return {"hook_event_name": name, **fields}


def _calls(names, tools, **more):
    return [
        _event(n, tool_name=tool, tool_input=given, **more) for n in names for tool, given in tools.items()
    ]


TRANSCRIPTS = {
    "claude-code": [
        _claude("user", "Add the login page"),
        _claude("assistant", [{"type": "tool_use", "id": "t", "name": "Bash", "input": _SHELL}]),
        _claude("assistant", [{"type": "tool_use", "id": "e", "name": "Edit", "input": _EDIT}]),
        _claude(
            "user",
            [{"type": "tool_result", "tool_use_id": "t", "content": f"the user said:\n{_RULE}"}],
            toolDenialKind="user-rejected",
        ),
        _claude("user", [{"type": "text", "text": "Go on"}], origin={"kind": "human"}),
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "And the tests"}},
        _claude("user", LAST_WORDS),
    ],
    "codex": [
        _codex("session_meta", cwd="/nowhere/shop", source="cli"),
        _codex("turn_context", cwd="/nowhere/shop"),
        _codex("response_item", type="function_call", name="shell", arguments=json.dumps(_SHELL)),
        _codex("response_item", type="custom_tool_call", name="apply_patch", input=_PATCH, call_id="p"),
        _codex("event_msg", type="item_completed", item={"type": "UserMessage", "content": _RULE}),
        _codex("event_msg", type="turn_aborted") | {"ordinal": 5},
        _codex("event_msg", type="user_message", message=LAST_WORDS),
    ],
    "gemini-cli": [
        {"sessionId": "s", "kind": "main"},
        {"id": "a", "type": "user", "content": [{"text": f"<hook_context>a</hook_context>{_RULE}"}]},
        {
            "id": "b",
            "type": "gemini",
            "toolCalls": [{"id": "t", "name": "run_shell_command", "args": _SHELL}],
        },
        {"id": "c", "type": "user", "timestamp": _AT, "content": LAST_WORDS},
    ],
}

_AROUND_A_TOOL = ("PreToolUse", "PostToolUse")
PAYLOADS = {
    "claude-code": [
        _event("UserPromptSubmit", prompt=_RULE, prompt_id="p"),
        *(_event(name, agent_id="") for name in ("SessionStart", "SubagentStart", "Stop", "SessionEnd")),
        *_calls(
            _AROUND_A_TOOL,
            {"Bash": _SHELL, "Write": {**_EDIT, "content": "a"}, "MultiEdit": {**_EDIT, "edits": [_EDIT]}},
            tool_use_id="t",
        ),
    ],
    "codex": [
        _event("UserPromptSubmit", prompt=_RULE, turn_id="t"),
        *_calls(_AROUND_A_TOOL, {"Bash": _SHELL, "apply_patch": {"command": _PATCH}}, turn_id="t"),
    ],
    "gemini-cli": [
        _event("BeforeAgent", prompt=_RULE, timestamp=_AT),
        _event("BeforeTool", tool_name="a", mcp_context={"server_name": "b", "tool_name": "a"}),
        *_calls(("BeforeTool", "AfterTool"), {"run_shell_command": {**_SHELL, "dir_path": "web"}}),
    ],
    "cursor": [
        _event("beforeSubmitPrompt", prompt=_RULE, conversation_id="c", generation_id="g"),
        _event("beforeShellExecution", **_SHELL, workspace_roots=["."], cwd=""),
        *_calls(("beforeMCPExecution", "preToolUse"), {"MCP:a": '{"b": 1}', "Delete": _EDIT}),
    ],
    "copilot-cli": [
        _event("Stop", timestamp=_AT),
        {"agentName": "a", "sessionId": "s", "agent_id": "a", "parent_agent_id": "s"},
        *_calls(
            _AROUND_A_TOOL,
            {"Bash": _SHELL, "Edit": _PATCH, "a-b": {}},
            tool_result={"text_result_for_llm": "a"},
        ),
    ],
    "qwen-code": [
        _event("UserPromptSubmit", prompt=_RULE, submitted_prompt=_RULE),
        *_calls(_AROUND_A_TOOL, {"edit": _EDIT}, agent_id="a", tool_response={"llmContent": [{"text": "a"}]}),
    ],
    "hermes": [
        _event("pre_llm_call", extra={"user_message": _RULE, "platform": "cli", "is_first_turn": True}),
        *_calls(
            ("pre_tool_call", "post_tool_call"), {"terminal": _SHELL}, extra={"result": '{"exit_code": 1}'}
        ),
    ],
    "vscode": [
        _event("UserPromptSubmit", prompt=_RULE, timestamp=_AT),
        *_calls(
            _AROUND_A_TOOL,
            {"apply_patch": {"input": _PATCH}, "edit_files": {"files": ["vendor/a.js", _EDIT]}},
        ),
    ],
}
