"""Devin, which runs the hooks in Claude Code's settings, and has tools and answers of its own."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_cli.clients.base import Adapter, events_without, filled, mapping, text
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, RUN, SEARCH, WRITE

if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from agent_recall_core.loop import HookEvent, Reply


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

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        workspace = os.environ.get("DEVIN_PROJECT_DIR", "")
        event = event._replace(
            cwd=event.cwd or workspace, workspace=workspace, can_ask=False, warns_after=True
        )
        if event.kind != "post_tool":
            return event
        response = mapping(payload.get("tool_response"))
        output = "\n".join(filter(None, [text(response, "output"), text(response, "error")]))
        return event._replace(status="failed" if response.get("success") is False else "ok", output=output)

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        refusal = filled(decision="block", reason=reply.reason) if reply.decision else {}
        return super().render(event, reply) | refusal
