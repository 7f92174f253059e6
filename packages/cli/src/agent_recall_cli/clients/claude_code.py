"""Claude Code's hook payloads and answers. The other clients' are variations on them."""

from __future__ import annotations

import os

from agent_recall_core.loop import HookEvent, Reply

TYPE_CHECKING = False  # Spares a hook the import of `typing`.
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

SHELL = "PowerShell" if os.name == "nt" else "Bash"
"""What the other clients' shell tools run."""
_TYPED_BY_A_PERSON = ("", "user", "sdk")


class ClaudeCode:
    name = "claude-code"
    events: Mapping[str, str] = {
        "SessionStart": "session_start",
        "SubagentStart": "subagent_start",
        "UserPromptSubmit": "prompt",
        "PreToolUse": "pre_tool",
        "PostToolUse": "post_tool",
        "PostToolUseFailure": "post_tool",  # A command that exits non-zero has run all the same.
        "Stop": "stop",
        "SessionEnd": "session_end",
    }

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        kind, arguments = self.events.get(text(payload, "hook_event_name")), payload.get("tool_input")
        agent = text(payload, "agent_id")
        if not kind or (kind == "prompt" and (agent or text(payload, "source") not in _TYPED_BY_A_PERSON)):
            return None
        event = HookEvent(
            kind=kind,
            client=self.name,
            session=text(payload, "session_id"),
            cwd=text(payload, "cwd"),
            transcript=text(payload, "transcript_path"),
            turn=text(payload, "prompt_id"),
            agent=agent,
            prompt=text(payload, "prompt"),
            tool=text(payload, "tool_name"),
            arguments=arguments if isinstance(arguments, dict) else {},
            call_id=text(payload, "tool_use_id"),
            workspace=os.environ.get("CLAUDE_PROJECT_DIR", ""),
        )
        return self.translate(event, payload)

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent:
        """Add what this client says in its own way."""
        return event

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        specific = filled(
            additionalContext=reply.context,
            permissionDecision=reply.decision,
            permissionDecisionReason=reply.reason,
        )
        event_name = next(name for name, kind in self.events.items() if kind == event.kind)
        return filled(
            systemMessage=reply.notice,
            hookSpecificOutput=specific and {"hookEventName": event_name, **specific},
        )


def text(fields: Mapping[str, Any], *keys: str) -> str:
    """The first of these fields that holds text."""
    return next((value for key in keys if isinstance(value := fields.get(key), str) and value), "")


def filled(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
