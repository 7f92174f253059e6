"""What the adapters share. Claude Code's hook protocol is the model that the other clients vary."""

import json
import os
from collections.abc import Mapping
from typing import Any

from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import standard_call

Fields = Mapping[str, Any]
"""A JSON object from a client. No key is sure to be there, and no value to have its type."""

_TYPED_BY_A_PERSON = ("", "user", "sdk")


class Adapter:
    name: str
    events: Mapping[str, str] = {
        "SessionStart": "session_start",
        "SubagentStart": "subagent_start",
        "UserPromptSubmit": "prompt",
        "PreToolUse": "pre_tool",
        "PostToolUse": "post_tool",
        "PostToolUseFailure": "post_tool",
        "Stop": "stop",
        "SessionEnd": "session_end",
    }
    """The kind of each event that `setup` subscribes to."""
    tools: Mapping[str, str] = {}
    """The kind of each of the client's own tools."""
    feedback_signs: tuple[bytes, ...] = ()
    """One of these stands in its transcript wherever the user turned down a call and said why."""
    lacks: tuple[str, ...] = ()
    """The parts of the loop that do not work there. The table in docs/clients.md is made from this."""

    def parse(self, payload: Fields) -> HookEvent | None:
        name = text(payload, "hook_event_name")
        if name not in self.events:
            return None
        has_failed = name.endswith("Failure")
        event = HookEvent(
            kind=self.events[name],
            own_event=name,
            client=self.name,
            session=text(payload, "session_id"),
            cwd=text(payload, "cwd"),
            transcript=text(payload, "transcript_path"),
            turn=text(payload, "prompt_id"),
            agent=text(payload, "agent_id"),
            prompt=text(payload, "prompt"),
            tool=text(payload, "tool_name"),
            own_tool=text(payload, "tool_name"),
            arguments=mapping(payload.get("tool_input")),
            call_id=text(payload, "tool_use_id"),
            workspace=os.environ.get("CLAUDE_PROJECT_DIR", ""),
            status="failed" if has_failed else "",
            output=text(payload, "error", "error_message") if has_failed else "",
            reply=text(payload, "last_assistant_message"),
            can_hold=True,
            feedback_signs=self.feedback_signs,
            was_held=payload.get("stop_hook_active") is True,
            background=_running(payload.get("background_tasks")),
        )
        translated = self.translate(event, payload)
        if not translated:
            return None
        if translated.kind == "prompt" and (event.agent or text(payload, "source") not in _TYPED_BY_A_PERSON):
            return None
        return with_standard_call(translated, self.tools)

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent | None:
        """Add what this client says in its own way. None for an event that is not for us."""
        return event

    def implied(self, event: HookEvent, reply: Reply, payload: Fields) -> HookEvent | None:
        """An event that the client does not send, and that this one stands for as well."""
        return None

    def preamble(self, reply: Reply) -> list[dict[str, Any]]:
        """Lines of JSON to print before the answer."""
        return []

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind == "stop":
            return filled(decision=reply.decision, reason=reply.reason, systemMessage=reply.notice)
        specific = filled(
            additionalContext=reply.context,
            permissionDecision=reply.decision,
            permissionDecisionReason=reply.reason,
        )
        return filled(
            systemMessage=reply.notice,
            hookSpecificOutput=specific and {"hookEventName": event.own_event, **specific},
        )


def with_standard_call(event: HookEvent, kinds: Mapping[str, str]) -> HookEvent:
    if not event.tool:
        return event
    tool, arguments = standard_call(event.tool, event.arguments, kinds, event.cwd)
    return event._replace(tool=tool, arguments=arguments, own_tool=event.own_tool or event.tool)


def events_without(*names: str) -> dict[str, str]:
    return {name: kind for name, kind in Adapter.events.items() if name not in names}


def text(fields: Fields, *keys: str) -> str:
    """The first of these fields that holds text."""
    return next((value for key in keys if isinstance(value := fields.get(key), str) and value), "")


def joined(fields: Fields, *keys: str) -> str:
    """The texts of these fields, each on its own lines."""
    return "\n".join(filter(None, (text(fields, key) for key in keys)))


def mapping(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Fields]:
    return [mapping(item) for item in value] if isinstance(value, list) else []


def decoded(document: str | bytes) -> Fields:
    """The JSON object in a text; empty if it holds none."""
    try:
        return mapping(json.loads(document))
    except (ValueError, RecursionError):
        return {}


def filled(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def in_snake_case(fields: Fields) -> dict[str, Any]:
    return {snake_case(key): value for key, value in fields.items()}


def snake_case(name: str) -> str:
    return "".join(f"_{char.lower()}" if char.isupper() else char for char in name)


def _running(tasks: object) -> list[tuple[str, str]]:
    return [
        (text(task, "id"), text(task, "type"))
        for task in mappings(tasks)
        if text(task, "status") in ("", "running", "pending")
    ]
