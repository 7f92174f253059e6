"""Copilot in VS Code. It answers as Claude Code does, but has its own tools and may write camel case."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from agent_recall_cli.clients.claude_code import SHELL, ClaudeCode, filled, mapping, text
from agent_recall_cli.clients.transcript_tail import last_row

if TYPE_CHECKING:
    from collections.abc import Mapping

    from agent_recall_core.loop import HookEvent, Reply

_TOOLS = {
    "run_in_terminal": SHELL,
    "run_terminal_command": SHELL,
    "create_file": "Write",
    "read_file": "Read",
    "replace_string_in_file": "Edit",
    "multi_replace_string_in_file": "Edit",
    "insert_edit_into_file": "Edit",
    "edit_files": "Edit",
    "fetch_webpage": "WebFetch",
    "run_subagent": "Agent",
}


class VsCode(ClaudeCode):
    name = "vscode"
    events: Mapping[str, str] = {
        name: kind
        for name, kind in ClaudeCode.events.items()
        if name not in ("PostToolUseFailure", "SessionEnd")
    }

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        return super().parse(_in_snake_case(payload))

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        if event.kind == "prompt":
            return event._replace(turn=text(payload, "timestamp"))
        if event.kind == "subagent_start":
            return event._replace(task_follows=True)
        if event.kind == "stop":
            row = last_row(event.transcript, b'"assistant.message"', lambda row: "data" in row)
            return event._replace(reply=text(mapping(row.get("data")), "content"))
        event = event._replace(output=text(payload, "tool_response"))
        event = event._replace(call_id=event.call_id or text(payload, "timestamp"))
        name = _snake_case(event.tool.removeprefix("copilot_"))
        if name == "apply_patch":
            from agent_recall_cli.clients.patches import as_edit

            return as_edit(event, text(event.arguments, "input"))
        if name not in _TOOLS:
            return event._replace(tool=re.sub(r"^mcp_([^_]+)_", r"mcp__\1__", event.tool))
        tool, arguments = _TOOLS[name], _in_snake_case(event.arguments)
        return event._replace(
            tool=tool, arguments=arguments, changes=_edits(arguments) if tool == "Edit" else ()
        )

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind != "stop":
            return super().render(event, reply)
        holding = filled(decision=reply.decision, reason=reply.reason)
        return filled(
            systemMessage=reply.notice, hookSpecificOutput=holding and {"hookEventName": "Stop", **holding}
        )


def _edits(arguments: Mapping[str, Any]) -> list[tuple[str, str, str, str]]:
    listed = arguments.get("replacements") or arguments.get("files")
    edits = (
        _in_snake_case(each) if isinstance(each, dict) else {"file_path": each}
        for each in (listed if isinstance(listed, list) else [arguments])
    )
    return [
        ("edit", text(edit, "file_path", "path"), text(edit, "new_string", "code"), text(edit, "old_string"))
        for edit in edits
    ]


def _in_snake_case(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {_snake_case(key): value for key, value in fields.items()}


def _snake_case(name: str) -> str:
    return "".join(f"_{char.lower()}" if char.isupper() else char for char in name)
