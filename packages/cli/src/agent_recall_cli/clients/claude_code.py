"""Claude Code's hook payloads and answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from agent_recall_core.loop import HookEvent, Reply

if TYPE_CHECKING:
    from collections.abc import Mapping

    from agent_recall_core.plugins import SettingsFile

EVENTS = {
    "SessionStart": "session_start",
    "SubagentStart": "subagent_start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "pre_tool",
    "PostToolUse": "post_tool",
    "PostToolUseFailure": "post_tool",  # A command that exits non-zero has run all the same.
    "Stop": "stop",
    "SessionEnd": "session_end",
}
_TYPED_BY_A_PERSON = ("", "user", "sdk")


class ClaudeCode:
    name = "claude-code"

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        def text(key: str) -> str:
            value = payload.get(key)
            return value if isinstance(value, str) else ""

        kind, arguments = EVENTS.get(text("hook_event_name")), payload.get("tool_input")
        if not kind or (kind == "prompt" and (text("source") not in _TYPED_BY_A_PERSON or text("agent_id"))):
            return None
        return HookEvent(
            kind=kind,
            client=self.name,
            session=text("session_id"),
            cwd=text("cwd"),
            transcript=text("transcript_path"),
            turn=text("prompt_id"),
            agent=text("agent_id"),
            prompt=text("prompt"),
            tool=text("tool_name"),
            arguments=arguments if isinstance(arguments, dict) else {},
            call_id=text("tool_use_id"),
        )

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        specific = {
            "additionalContext": reply.context,
            "permissionDecision": reply.decision,
            "permissionDecisionReason": reply.reason,
        }
        answer: dict[str, Any] = {"systemMessage": reply.notice} if reply.notice else {}
        if given := {key: value for key, value in specific.items() if value}:
            event_name = next(name for name, kind in EVENTS.items() if kind == event.kind)
            answer["hookSpecificOutput"] = {"hookEventName": event_name, **given}
        return answer

    def settings_files(self, home: str) -> list[SettingsFile]:
        from agent_recall_cli.clients.claude_settings import settings_files

        return settings_files(home)
