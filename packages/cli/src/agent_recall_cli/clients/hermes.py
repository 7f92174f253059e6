"""Hermes. It takes context only with a prompt, and can be held only after a turn that edited files."""

from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import Adapter, Fields, decoded, filled, joined, mapping, text
from agent_recall_cli.clients.process import was_started_with
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, SEARCH, WRITE

_WRITTEN_BY_HERMES = ("Review the conversation above", "[ASYNC ", "[IMPORTANT:", "[SYSTEM", "[System")
"""Its own prompts, to its reviewing agent and about work in the background, come with no other sign."""


class Hermes(Adapter):
    name = "hermes"
    events: Mapping[str, str] = {
        "pre_llm_call": "prompt",
        "pre_tool_call": "pre_tool",
        "post_tool_call": "post_tool",
        "pre_verify": "stop",
        "post_llm_call": "stop",
        "on_session_finalize": "session_end",
    }
    tools: Mapping[str, str] = {
        "terminal": "Bash",
        "write_file": WRITE,
        "patch": EDIT,
        "read_file": READ,
        "search_files": SEARCH,
        "web_extract": FETCH,
        "web_search": "WebSearch",
        "delegate_task": DELEGATE,
    }
    lacks = ("failed commands", "failed edits", "journal")

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent | None:
        extra = mapping(payload.get("extra"))
        platform = text(extra, "platform")
        event = event._replace(
            workspace="",
            turn=text(extra, "turn_id"),
            call_id=text(extra, "tool_call_id"),
            prompt=text(extra, "user_message"),
            reply=text(extra, "final_response", "assistant_response"),
            can_ask=False,
            can_hold=event.own_event == "pre_verify",
            # The turn that `pre_verify` has let go ends once more.
            was_held=bool(extra.get("attempt")) or event.own_event == "post_llm_call",
        )
        if platform == "subagent":
            return event._replace(kind="subagent_start") if event.kind == "prompt" else None
        if event.prompt.startswith(_WRITTEN_BY_HERMES):
            return None
        if event.kind == "prompt":
            # On any other platform it is a schedule that speaks, or anyone in a chat.
            is_scripted = platform not in ("cli", "tui", "desktop", "acp")
            return event._replace(
                is_headless=is_scripted or was_started_with("hermes", "-q", "--query", "-z")
            )
        return _with_result(event, extra) if event.kind == "post_tool" else event

    def implied(self, event: HookEvent, reply: Reply, payload: Fields) -> HookEvent | None:
        is_first = event.kind == "prompt" and mapping(payload.get("extra")).get("is_first_turn")
        return event._replace(kind="session_start") if is_first else None

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return filled(context=reply.context, decision=reply.decision and "block", reason=reply.reason)


def _with_result(event: HookEvent, extra: Fields) -> HookEvent | None:
    if extra.get("status") == "blocked":
        return None
    result = decoded(text(extra, "result"))
    has_failed = extra.get("status") == "error" or result.get("exit_code")
    status = "failed" if has_failed else "running" if event.arguments.get("background") else "ok"
    output = joined(result, "output", "error")
    return event._replace(status=status, output=output or text(extra, "error_message", "result"))
