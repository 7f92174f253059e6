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
_SIGNS_OF_FEEDBACK = (b'"userFeedback"', b"the user said:\\n")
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
        if not kind:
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
            reply=text(payload, "last_assistant_message"),
            can_hold=True,
            feedback_signs=_SIGNS_OF_FEEDBACK,
            was_held=payload.get("stop_hook_active") is True,
            background=_running(payload.get("background_tasks")),
        )
        if kind == "prompt" and event.prompt.startswith("<task-notification>"):
            has_succeeded = _tagged(event.prompt, "status") == "completed"
            call_id = _tagged(event.prompt, "tool-use-id")
            return event._replace(
                kind="task_end", call_id=call_id, status="ok" if has_succeeded else "failed"
            )
        if kind == "prompt" and (agent or text(payload, "source") not in _TYPED_BY_A_PERSON):
            return None
        return self.translate(event, payload)

    def translate(self, event: HookEvent, payload: Mapping[str, Any]) -> HookEvent | None:
        """Add what this client says in its own way. None for an event that is not for us."""
        if event.kind == "prompt" and _is_scheduled(event):
            return None
        event = event._replace(is_headless=_is_headless(event, payload))
        if event.kind != "post_tool":
            return event
        if payload["hook_event_name"] == "PostToolUseFailure":
            return event._replace(status="failed")
        response = mapping(payload.get("tool_response"))
        is_running = response.get("backgroundTaskId") or event.arguments.get("run_in_background") is True
        status = "failed" if response.get("interrupted") else "running" if is_running else "ok"
        return event._replace(status=status, output=f"{text(response, 'stdout')}\n{text(response, 'stderr')}")

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind == "stop":
            return filled(decision=reply.decision, reason=reply.reason, systemMessage=reply.notice)
        specific = filled(
            additionalContext=reply.context,
            permissionDecision=reply.decision,
            permissionDecisionReason=reply.reason,
        )
        names = [name for name, kind in self.events.items() if kind == event.kind]
        # The answer must name the event that fired. Of two for one kind, the second is for a failure.
        event_name = names[-1 if event.status == "failed" else 0] if names else ""
        return filled(
            systemMessage=reply.notice,
            hookSpecificOutput=specific and {"hookEventName": event_name, **specific},
        )


def text(fields: Mapping[str, Any], *keys: str) -> str:
    """The first of these fields that holds text."""
    return next((value for key in keys if isinstance(value := fields.get(key), str) and value), "")


def mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def filled(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _running(tasks: object) -> list[tuple[str, str]]:
    listed = map(mapping, tasks if isinstance(tasks, list) else ())
    return [
        (text(task, "id"), text(task, "type"))
        for task in listed
        if text(task, "status") in ("", "running", "pending")
    ]


def _tagged(markup: str, tag: str) -> str:
    return markup.partition(f"<{tag}>")[2].partition("<")[0]


def _is_headless(event: HookEvent, payload: Mapping[str, Any]) -> bool:
    # Variables that name another session were inherited from a client that started this one.
    variables = os.environ if os.environ.get("CLAUDE_CODE_SESSION_ID", event.session) == event.session else {}
    if attended := variables.get("CLAUDE_CODE_SESSION_ATTENDED"):
        return attended == "0"
    return text(payload, "source") == "sdk" or variables.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def _is_scheduled(event: HookEvent) -> bool:
    """Only the transcript tells a prompt that the model scheduled from one that was typed."""
    from agent_recall_cli.clients.transcript_tail import last_row

    def is_this_prompt(row: Mapping[str, Any]) -> bool:
        return row.get("type") == "user" and mapping(row.get("message")).get("content") == event.prompt

    row = last_row(event.transcript, b'"promptSource"', is_this_prompt)
    return row.get("promptSource") == "system" and row.get("promptId", event.turn) == event.turn
