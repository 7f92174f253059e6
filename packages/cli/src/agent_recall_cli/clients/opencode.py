"""OpenCode, which has plugins in place of hooks. Ours, `agent_files/plugins/`, sends Claude Code's events."""

from collections.abc import Mapping

from agent_recall_cli.clients.base import Adapter, Fields, text
from agent_recall_core.loop import HookEvent
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, SEARCH, WRITE


class OpenCode(Adapter):
    name = "opencode"
    tools: Mapping[str, str] = {
        "bash": "Bash",
        "write": WRITE,
        "edit": EDIT,
        "apply_patch": EDIT,
        "read": READ,
        "grep": SEARCH,
        "glob": "Glob",
        "webfetch": FETCH,
        "websearch": "WebSearch",
        "task": DELEGATE,
    }
    feedback_signs = (b"the following feedback: ",)

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        if event.own_event == "PostToolUse":
            event = event._replace(status="ok", output=text(payload, "tool_response"))
        is_headless = payload.get("headless") is True
        return event._replace(workspace="", can_ask=False, warns_after=True, is_headless=is_headless)
