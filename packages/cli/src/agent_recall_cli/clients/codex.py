"""Codex. It fails a hook that answers `ask` or uses a key that it does not know, and then runs the call."""

from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import Adapter, Fields, events_without, mapping, text
from agent_recall_cli.clients.transcript_tail import first_row, last_row
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, READ, RUN


class Codex(Adapter):
    name = "codex"
    events = events_without("PostToolUseFailure")
    tools: Mapping[str, str] = {"Bash": RUN, "apply_patch": EDIT, "view_image": READ, "spawn_agent": DELEGATE}
    lacks = ("failed edits",)

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        # Codex sets no project variable, so one that is set is from a client that started Codex.
        event = event._replace(turn=text(payload, "turn_id"), can_ask=False, workspace="")
        if event.kind == "prompt":
            session = mapping(first_row(event.transcript).get("payload"))
            return event._replace(is_headless=session.get("source") == "exec")
        if event.kind == "post_tool":
            output = text(payload, "tool_response")
            return event._replace(status=_status(event, output), output=output)
        return event

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return {} if event.kind == "session_end" else super().render(event, reply)


def _status(event: HookEvent, output: str) -> str:
    """The payload of a command has no exit code, but by then the rollout does."""
    if output.startswith("Exit code: "):
        return "ok" if output.startswith("Exit code: 0") else "failed"
    if event.tool != "Bash" or not event.call_id:
        return ""

    def item_of(row: Fields) -> Fields:
        return mapping(mapping(row.get("payload")).get("item"))

    row = last_row(
        event.transcript, b'"CommandExecution"', lambda row: item_of(row).get("id") == event.call_id
    )
    code = item_of(row).get("exit_code")
    return "" if code is None else "failed" if code else "ok"
