"""Qwen Code. It has Claude Code's events, and the tools of Gemini CLI, from which it descends."""

import os
from collections.abc import Mapping

from agent_recall_cli.clients.base import Adapter, Fields, mapping, text
from agent_recall_cli.clients.gemini_cli import GeminiCli, with_result
from agent_recall_cli.clients.process import was_started_with
from agent_recall_cli.clients.transcript_tail import last_row
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT


class QwenCode(Adapter):
    name = "qwen-code"
    tools: Mapping[str, str] = {
        **GeminiCli.tools,
        "edit": EDIT,
        "notebook_edit": "NotebookEdit",
        "web_search": "WebSearch",
        "agent": DELEGATE,
    }

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent | None:
        event = event._replace(warns_after=True)
        if event.kind in ("prompt", "stop"):
            event = event._replace(is_headless=was_started_with("qwen", "-p", "--prompt"))
        if event.kind == "prompt":  # An empty one follows every round of tools.
            typed = text(payload, "submitted_prompt", "prompt")
            return event._replace(prompt=typed) if typed else None
        if event.own_event == "PostToolUse":
            return with_result(event, mapping(payload.get("tool_response")))
        return event

    def implied(self, event: HookEvent, reply: Reply, payload: Fields) -> HookEvent | None:
        if event.kind == "stop" and event.is_headless and not reply.decision:
            return event._replace(kind="session_end")  # Only the terminal UI sends that.
        # Only a subagent whose own definition has a place for it is given the context of its start.
        if event.kind == "post_tool" and event.agent and not _has_had_a_result(event):
            return event._replace(kind="subagent_start")
        return None


def _has_had_a_result(event: HookEvent) -> bool:
    """Not counting errors, since no hook follows a call that was refused."""
    project = os.path.dirname(os.path.dirname(event.transcript))
    own_transcript = os.path.join(project, "subagents", event.session, f"agent-{event.agent}.jsonl")
    return bool(
        last_row(own_transcript, b'"response":{"output"', lambda row: row.get("type") == "tool_result")
    )
