"""Claude Code."""

import os
from collections.abc import Mapping

from agent_recall_cli.clients.base import Adapter, Fields, mapping, mappings, text
from agent_recall_core.loop import HookEvent

_EDITS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_TOOL_ERROR = "<tool_use_error>"


class ClaudeCode(Adapter):
    name = "claude-code"
    events: Mapping[str, str] = {**Adapter.events, "PostToolBatch": "post_tool"}
    tools: Mapping[str, str] = {"Monitor": "Bash"}
    feedback_signs = (b'"userFeedback"', b"the user said:\\n")

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent | None:
        if event.own_event == "PostToolBatch":
            return _refused_edit(event, payload)
        if event.kind == "prompt" and event.prompt.startswith("<task-notification>"):
            status = "ok" if _tagged(event.prompt, "status") == "completed" else "failed"
            return event._replace(
                kind="task_end", call_id=_tagged(event.prompt, "tool-use-id"), status=status
            )
        if event.kind == "prompt" and _is_scheduled(event):
            return None
        event = event._replace(is_headless=_is_headless(event, payload))
        if event.own_event != "PostToolUse":
            return event
        response = mapping(payload.get("tool_response"))
        is_running = (
            response.get("backgroundTaskId")
            or event.arguments.get("run_in_background") is True
            or event.tool == "Monitor"
        )
        status = "failed" if response.get("interrupted") else "running" if is_running else "ok"
        return event._replace(status=status, output=f"{text(response, 'stdout')}\n{text(response, 'stderr')}")


def _refused_edit(event: HookEvent, payload: Fields) -> HookEvent | None:
    """An edit that does not fit its file is refused before the tool starts. No other event tells of it."""
    for call in mappings(payload.get("tool_calls")):
        tool, response = text(call, "tool_name"), text(call, "tool_response")
        if tool in _EDITS and response.startswith(_TOOL_ERROR):
            return event._replace(
                tool=tool,
                arguments=mapping(call.get("tool_input")),
                call_id=text(call, "tool_use_id"),
                status="failed",
                output=response.removeprefix(_TOOL_ERROR).removesuffix("</tool_use_error>"),
            )
    return None


def _tagged(markup: str, tag: str) -> str:
    return markup.partition(f"<{tag}>")[2].partition("<")[0]


def _is_headless(event: HookEvent, payload: Fields) -> bool:
    # Variables that name another session were inherited from a client that started this one.
    variables = os.environ if os.environ.get("CLAUDE_CODE_SESSION_ID", event.session) == event.session else {}
    if attended := variables.get("CLAUDE_CODE_SESSION_ATTENDED"):
        return attended == "0"
    return text(payload, "source") == "sdk" or variables.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def _is_scheduled(event: HookEvent) -> bool:
    """Only the transcript tells a prompt that the model scheduled from one that was typed."""
    from agent_recall_cli.clients.transcript_tail import last_row

    def is_this_prompt(row: Fields) -> bool:
        return row.get("type") == "user" and mapping(row.get("message")).get("content") == event.prompt

    row = last_row(event.transcript, b'"promptSource"', is_this_prompt)
    return row.get("promptSource") == "system" and row.get("promptId", event.turn) == event.turn
