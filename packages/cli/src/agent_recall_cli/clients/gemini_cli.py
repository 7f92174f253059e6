"""Gemini CLI. Before a call it can only be told to deny, and its events have a time in place of an id."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from agent_recall_cli.clients.claude_code import SHELL, ClaudeCode, filled, mapping, text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from agent_recall_core.loop import HookEvent, Reply

_TOOLS = {
    "run_shell_command": SHELL,
    "write_file": "Write",
    "replace": "Edit",
    "read_file": "Read",
    "grep_search": "Grep",
    "glob": "Glob",
    "web_fetch": "WebFetch",
    "google_web_search": "WebSearch",
}


class GeminiCli(ClaudeCode):
    name = "gemini-cli"
    events: Mapping[str, str] = {
        "SessionStart": "session_start",
        "BeforeAgent": "prompt",
        "BeforeTool": "pre_tool",
        "AfterTool": "post_tool",
        "AfterAgent": "stop",
        "SessionEnd": "session_end",
    }

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        moment = text(payload, "timestamp")
        event = event._replace(call_id=moment, can_ask=False, warns_after=True)
        if event.kind == "prompt":  # What session-start hooks said is put in front of the human's words.
            # Up to the last closing tag only: each unclosed one would be searched to the end.
            head, closing, tail = event.prompt.rpartition("</hook_context>")
            own_words = re.sub(r"(?s)<hook_context>.*?</hook_context>", "", head + closing) + tail
            is_headless = event.prompt.startswith("<hook_context>")  # In a terminal it comes apart.
            return event._replace(prompt=own_words.strip(), turn=moment, is_headless=is_headless)
        if event.kind == "stop":
            return event._replace(reply=text(payload, "prompt_response"), reply_grows=True)
        if event.kind == "post_tool":
            event = _with_result(event, mapping(payload.get("tool_response")))
        if isinstance(mcp := payload.get("mcp_context"), dict):
            return event._replace(tool=f"mcp__{text(mcp, 'server_name')}__{text(mcp, 'tool_name')}")
        tool, arguments = _TOOLS.get(event.tool, event.tool), event.arguments
        if tool == SHELL and (folder := text(arguments, "dir_path")):
            quoted = folder.replace("'", "'\\''")
            arguments = {**arguments, "command": f"cd '{quoted}'; {text(arguments, 'command')}"}
        return event._replace(tool=tool, arguments=arguments)

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind == "pre_tool":
            return filled(decision=reply.decision, reason=reply.reason, systemMessage=reply.notice)
        return super().render(event, reply)


def _with_result(event: HookEvent, response: Mapping[str, Any]) -> HookEvent:
    output = text(response, "llmContent")
    has_failed = response.get("error") or re.search(r"(?m)^(Exit Code: -?[1-9]|Signal: \d)", output)
    status = "failed" if has_failed else "running" if event.arguments.get("is_background") else "ok"
    return event._replace(status=status, output=output)
