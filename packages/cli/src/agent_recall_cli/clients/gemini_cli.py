"""Gemini CLI. Before a call it can only be told to deny, and its events have a time in place of an id."""

import re
from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import Adapter, Fields, filled, mapping, mappings, text
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, RUN, SEARCH, WRITE, mcp_tool


class GeminiCli(Adapter):
    name = "gemini-cli"
    events: Mapping[str, str] = {
        "SessionStart": "session_start",
        "BeforeAgent": "prompt",
        "BeforeTool": "pre_tool",
        "AfterTool": "post_tool",
        "AfterAgent": "stop",
        "SessionEnd": "session_end",
    }
    tools: Mapping[str, str] = {
        "run_shell_command": RUN,
        "write_file": WRITE,
        "replace": EDIT,
        "read_file": READ,
        "read_many_files": READ,
        "grep_search": SEARCH,
        "search_file_content": SEARCH,
        "glob": "Glob",
        "web_fetch": FETCH,
        "google_web_search": "WebSearch",
        "invoke_agent": DELEGATE,
    }

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        moment = text(payload, "timestamp")
        event = event._replace(call_id=moment, can_ask=False, warns_after=True)
        if event.kind == "prompt":  # What session-start hooks said is put in front of the human's words.
            # Up to the last closing tag only: each unclosed one would be searched to the end.
            head, closing, tail = event.prompt.rpartition("</hook_context>")
            own_words = re.sub(r"(?s)<hook_context>.*?</hook_context>", "", head + closing) + tail
            is_headless = event.prompt.startswith("<hook_context>")  # In a terminal it comes apart.
            return event._replace(prompt=own_words.strip(), turn=moment, is_headless=is_headless)
        if event.kind == "stop":
            return event._replace(reply=text(payload, "prompt_response"), reply_grows=True)
        if event.kind == "post_tool":
            event = with_result(event, mapping(payload.get("tool_response")))
        if server := mapping(payload.get("mcp_context")):
            return event._replace(tool=mcp_tool(text(server, "server_name"), text(server, "tool_name")))
        if event.tool == "web_fetch":  # The addresses stand in its prompt.
            urls = re.findall(r"https?://[^\s\"'<>]*[^\s\"'<>.,;)]", text(event.arguments, "prompt"))
            return event._replace(arguments={"urls": urls, **event.arguments})
        if event.tool == "read_many_files":
            return event._replace(arguments={"paths": event.arguments.get("include"), **event.arguments})
        return event

    def implied(self, event: HookEvent, reply: Reply, payload: Fields) -> HookEvent | None:
        delegates = event.kind == "pre_tool" and event.tool == DELEGATE and not reply.decision
        return event._replace(kind="subagent_start") if delegates else None

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.status == "failed" and event.tool != RUN and reply.context:
            # Of a tool that failed the model is given only the error, which a denial replaces.
            reason = f"{event.output}\n\n{reply.context}"
            return filled(decision="deny", reason=reason, systemMessage=reply.notice)
        if event.kind != "pre_tool":
            return super().render(event, reply)
        answer = filled(decision=reply.decision, reason=reply.reason, systemMessage=reply.notice)
        if event.tool == DELEGATE and reply.context:
            # A subagent has no event of its own, so the rules go into its task. All arguments are replaced.
            arguments = {key: value for key, value in event.arguments.items() if key != "subagent_type"}
            arguments["prompt"] = f"{reply.context}\n\n{text(arguments, 'prompt')}"
            answer["hookSpecificOutput"] = {"hookEventName": event.own_event, "tool_input": arguments}
        return answer


def with_result(event: HookEvent, response: Fields) -> HookEvent:
    parts = (text(part, "text") for part in mappings(response.get("llmContent")))
    output = text(response, "llmContent") or "\n".join(parts)
    if (error := text(mapping(response.get("error")), "message")) not in output:
        output = f"{output}\n{error}"
    has_failed = response.get("error") or re.search(r"(?m)^(Exit Code: -?[1-9]|Signal: \d)", output)
    status = "failed" if has_failed else "running" if event.arguments.get("is_background") else "ok"
    return event._replace(status=status, output=output)
