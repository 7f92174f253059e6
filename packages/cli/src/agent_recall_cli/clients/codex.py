"""Codex. It fails a hook that answers `ask` or uses a key that it does not know, and then runs the call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from agent_recall_cli.clients.claude_code import SHELL, ClaudeCode, text

if TYPE_CHECKING:
    from collections.abc import Mapping

    from agent_recall_core.loop import HookEvent, Reply


class Codex(ClaudeCode):
    name = "codex"
    events: Mapping[str, str] = {
        name: kind for name, kind in ClaudeCode.events.items() if name != "PostToolUseFailure"
    }

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        # Codex sets no project variable, so one that is set is from a client that started Codex.
        event = event._replace(turn=text(payload, "turn_id"), can_ask=False, workspace="")
        if event.tool == "apply_patch":
            from agent_recall_cli.clients.patches import as_edit

            return as_edit(event, text(event.arguments, "command", "input", "patch"))
        return event._replace(tool=SHELL) if event.tool == "Bash" else event

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return {} if event.kind == "session_end" else super().render(event, reply)
