"""Cursor. It announces a shell or MCP call twice: as a tool call, and then by an event of its own."""

from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import Adapter, Fields, decoded, filled, joined, text
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, RUN, mcp_tool


class Cursor(Adapter):
    name = "cursor"
    events: Mapping[str, str] = {
        "sessionStart": "session_start",
        "subagentStart": "subagent_start",
        "beforeSubmitPrompt": "prompt",
        "preToolUse": "pre_tool",
        "beforeShellExecution": "pre_tool",
        "beforeMCPExecution": "pre_tool",
        "postToolUse": "post_tool",
        "postToolUseFailure": "post_tool",
        "afterAgentResponse": "reply",
        "stop": "stop",
        "sessionEnd": "session_end",
    }
    tools: Mapping[str, str] = {"Shell": RUN, "StrReplace": EDIT, "Fetch": FETCH, "Task": DELEGATE}
    lacks = ("scripts",)

    def parse(self, payload: Fields) -> HookEvent | None:
        if payload.get("failure_type") == "permission_denied":  # It follows our own denials too.
            return None
        # Through Claude Code's hook file an event may come under Claude Code's name for it.
        name = text(payload, "hook_event_name").replace("UserPromptSubmit", "beforeSubmitPrompt")
        return super().parse({**payload, "hook_event_name": name[:1].lower() + name[1:]})

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        roots = payload.get("workspace_roots")
        workspace = str(roots[0]) if isinstance(roots, list) and roots else event.workspace
        if workspace[:1] == "/" and workspace[2:3] == ":":  # On Windows it is written /c:/code.
            workspace = workspace[1:]
        tool, arguments = _call(event, payload)
        # The second announcement has no id, so there the turn's stands in for both.
        is_announced_twice = event.kind == "pre_tool" and (tool == "Shell" or tool.startswith("mcp__"))
        if event.own_event == "postToolUse":
            event = _with_result(event, text(payload, "tool_output"))
        return event._replace(
            session=text(payload, "conversation_id", "session_id"),
            turn=text(payload, "generation_id"),
            call_id="" if is_announced_twice else event.call_id,
            cwd=text(arguments, "working_directory", "cwd") or event.cwd or workspace,
            workspace=workspace,
            tool=tool,
            arguments=arguments,
            changes=[("delete", text(arguments, "file_path", "path"), "", "")] if tool == "Delete" else (),
            can_ask=tool == "Shell",  # It would run any other call without asking.
            warns_after=True,
            notices_wait=True,
            reply=text(payload, "text"),
            can_hold=text(payload, "status") in ("", "completed"),
            was_held=bool(payload.get("loop_count")),
        )

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind == "pre_tool":  # The agent is shown `user_message` too, so the notice has to wait.
            return filled(permission=reply.decision, user_message=reply.reason, agent_message=reply.reason)
        if event.kind == "stop":
            return filled(followup_message=reply.reason)
        if event.kind == "prompt":
            return {"continue": True, **filled(additional_context=reply.context, user_message=reply.notice)}
        return filled(additional_context=reply.context)


def _call(event: HookEvent, payload: Fields) -> tuple[str, Fields]:
    if event.own_event == "beforeShellExecution":
        return "Shell", {"command": text(payload, "command")}
    arguments = event.arguments or decoded(text(payload, "tool_input"))
    if event.own_event == "beforeMCPExecution" or event.tool.startswith("MCP:"):
        server = text(payload, "mcp_server_name") or "cursor"
        return mcp_tool(server, event.tool.removeprefix("MCP:")), arguments
    return event.tool, arguments


def _with_result(event: HookEvent, output: str) -> HookEvent:
    result = decoded(output)
    if not isinstance(result.get("exitCode"), int):
        return event._replace(output=output)
    status = "failed" if result["exitCode"] else "ok"
    return event._replace(status=status, output=joined(result, "output", "stdout", "stderr"))
