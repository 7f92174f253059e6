"""Cursor. It announces a shell or MCP call twice: as a tool call, and then by an event of its own."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from agent_recall_cli.clients.claude_code import SHELL, ClaudeCode, filled, text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from agent_recall_core.loop import HookEvent, Reply

_TOOLS = {"Shell": SHELL, "StrReplace": "Edit"}


class Cursor(ClaudeCode):
    name = "cursor"
    events: Mapping[str, str] = {
        "sessionStart": "session_start",
        "beforeSubmitPrompt": "prompt",
        "preToolUse": "pre_tool",
        "beforeShellExecution": "pre_tool",
        "beforeMCPExecution": "pre_tool",
        "postToolUse": "post_tool",
        "postToolUseFailure": "post_tool",
        "afterAgentResponse": "reply",
        "stop": "stop",
        "sessionEnd": "session_end",
    }

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        # Through Claude Code's hook file an event may come under Claude Code's name for it.
        name = text(payload, "hook_event_name")
        if kind := ClaudeCode.events.get(name):
            names = [own for own, same in self.events.items() if same == kind] or [""]
            name = names[-1 if name.endswith("Failure") else 0]
        if payload.get("failure_type") == "permission_denied":  # It follows our own denials too.
            return None
        return super().parse({**payload, "hook_event_name": name})

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        roots = payload.get("workspace_roots")
        workspace = str(roots[0]) if isinstance(roots, list) and roots else event.workspace
        if workspace[:1] == "/" and workspace[2:3] == ":":  # On Windows it is written /c:/code.
            workspace = workspace[1:]
        tool, arguments = _call(event, payload)
        # Only the two special events can ask. Their calls have no id, so the turn's stands in for all.
        can_ask = tool == SHELL or tool.startswith("mcp__")
        return event._replace(
            session=text(payload, "conversation_id", "session_id"),
            turn=text(payload, "generation_id"),
            call_id="",
            cwd=event.cwd or text(arguments, "working_directory") or workspace,
            workspace=workspace,
            tool=tool,
            arguments=arguments,
            changes=[("delete", text(arguments, "file_path"), "", "")] if tool == "Delete" else (),
            can_ask=can_ask,
            warns_after=True,
            status="failed" if payload["hook_event_name"] == "postToolUseFailure" else "",
            output=text(payload, "tool_output"),
            reply=text(payload, "text"),
            can_hold=text(payload, "status") in ("", "completed"),
            was_held=bool(payload.get("loop_count")),
        )

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind == "pre_tool":
            return filled(
                permission=reply.decision,
                user_message=reply.notice or reply.reason,
                agent_message=reply.reason,
            )
        if event.kind == "stop":
            return filled(followup_message=reply.reason)
        if event.kind == "prompt":
            return {"continue": True, **filled(additional_context=reply.context, user_message=reply.notice)}
        return filled(additional_context=reply.context)


def _call(event: HookEvent, payload: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    name, arguments = payload["hook_event_name"], event.arguments or _decoded(text(payload, "tool_input"))
    if name == "beforeShellExecution":
        return SHELL, {"command": text(payload, "command")}
    if name == "beforeMCPExecution" or event.tool.startswith("MCP:"):
        # One of the two announcements does not name the server.
        return f"mcp__cursor__{event.tool.removeprefix('MCP:')}", arguments
    renamed = filled(file_path=text(arguments, "path"), content=text(arguments, "contents"))
    return _TOOLS.get(event.tool, event.tool), {**renamed, **arguments}


def _decoded(arguments: str) -> Mapping[str, Any]:
    try:
        found = json.loads(arguments)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
