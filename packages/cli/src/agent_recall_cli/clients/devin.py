"""Devin, which runs the hooks in Claude Code's settings, and has tools and answers of its own."""

import os
from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import Adapter, Fields, events_without, filled, joined, mapping
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, RUN, SEARCH, WRITE


class Devin(Adapter):
    name = "devin"
    events = events_without("SubagentStart", "PostToolUseFailure")
    tools: Mapping[str, str] = {
        "exec": RUN,
        "write_to_process": RUN,
        "write": WRITE,
        "edit": EDIT,
        "apply_patch": EDIT,
        "read": READ,
        "grep": SEARCH,
        "glob": "Glob",
        "webfetch": FETCH,
        "run_subagent": DELEGATE,
    }
    lacks = ("replies", "subagents", "journal", "scripts")

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        workspace = os.environ.get("DEVIN_PROJECT_DIR", "")
        event = event._replace(
            cwd=event.cwd or workspace, workspace=workspace, can_ask=False, warns_after=True
        )
        if event.kind != "post_tool":
            return event
        response = mapping(payload.get("tool_response"))
        output = joined(response, "output", "error")
        return event._replace(status="failed" if response.get("success") is False else "ok", output=output)

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        refusal = filled(decision="block", reason=reply.reason) if reply.decision else {}
        return super().render(event, reply) | refusal
