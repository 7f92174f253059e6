"""Copilot CLI, which VS Code's Copilot harness is built on. Its calls have a time in place of an id."""

import os
import re
import time
from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import (
    Adapter,
    Fields,
    decoded,
    filled,
    in_snake_case,
    mapping,
    text,
)
from agent_recall_cli.clients.process import was_started_with
from agent_recall_cli.clients.transcript_tail import last_row
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, RUN, SEARCH, WRITE, mcp_tool

_WAIT_FOR_TRANSCRIPT = 2.0


class CopilotCli(Adapter):
    name = "copilot-cli"
    tools: Mapping[str, str] = {
        "Bash": RUN,
        "bash": "Bash",
        "write_bash": "Bash",
        "powershell": "PowerShell",
        "write_powershell": "PowerShell",
        "create": WRITE,
        "edit": EDIT,
        "view": READ,
        "grep": SEARCH,
        "rg": SEARCH,
        "web_fetch": FETCH,
        "task": DELEGATE,
    }
    feedback_signs = (b"the following feedback: ",)

    def parse(self, payload: Fields) -> HookEvent | None:
        if "agentName" in payload:  # This one event is in camel case, and does not say which it is.
            payload = {"hook_event_name": "SubagentStart", **in_snake_case(payload)}
        return super().parse(payload)

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent | None:
        moment, session = text(payload, "timestamp"), text(payload, "parent_agent_id") or event.session
        transcript = event.transcript or os.path.join(
            copilot_home(), "session-state", session, "events.jsonl"
        )
        event = event._replace(session=session, transcript=transcript, call_id=moment, warns_after=True)
        if event.kind == "prompt":
            return event._replace(turn=moment, is_headless=was_started_with("copilot", "-p", "--prompt"))
        if event.kind == "stop" and event.agent:  # A subagent cannot be held.
            return None
        if event.kind == "stop":
            is_written = _wait_for_transcript(transcript, moment)
            return event._replace(reply=final_reply(transcript) if is_written else "")
        if event.kind == "session_end":
            _wait_for_transcript(transcript, moment)  # The journal is made from it.
            return event
        if event.own_event == "PostToolUse":
            event = _with_result(event, text(mapping(payload.get("tool_result")), "text_result_for_llm"))
        if given := text(payload, "tool_input"):  # A patch comes as bare text.
            event = event._replace(arguments=decoded(given) or {"input": given})
        return event._replace(tool=_mcp_name(event.tool)) if "-" in event.tool else event

    def preamble(self, reply: Reply) -> list[dict[str, Any]]:
        """A line of progress is all that it shows the user. An older version would lose the answer."""
        version = tuple(map(int, re.findall(r"\d+", os.environ.get("COPILOT_CLI_BINARY_VERSION", ""))))
        return (
            [{"type": "progress", "message": reply.notice}] if reply.notice and version >= (1, 0, 55) else []
        )

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return super().render(event, reply) | filled(additionalContext=reply.context)


def copilot_home() -> str:
    return os.environ.get("COPILOT_HOME") or os.path.expanduser("~/.copilot")


def final_reply(transcript: str) -> str:
    """No payload has it."""
    row = last_row(transcript, b'.message"', _is_of_the_conversation)
    message = mapping(row.get("data"))
    is_reply = row.get("type") == "assistant.message" and not message.get("toolRequests")
    return text(message, "content") if is_reply else ""


def _wait_for_transcript(transcript: str, moment: str) -> bool:
    """Whether it has reached this moment.

    Rows are held back until the session has been quiet for a tenth of a second. After a quick turn the file
    therefore still ends with the turn before, or does not exist yet. Its folder is there from the start.
    """
    deadline = time.monotonic() + _WAIT_FOR_TRANSCRIPT
    while True:
        newest = last_row(transcript, b'"timestamp"', lambda row: "timestamp" in row)
        if text(newest, "timestamp") >= moment:
            return True
        if time.monotonic() > deadline or not os.path.isdir(os.path.dirname(transcript)):
            return False
        time.sleep(0.02)


def _is_of_the_conversation(row: Fields) -> bool:
    return row.get("type") in ("user.message", "assistant.message") and "agentId" not in row


def _with_result(event: HookEvent, output: str) -> HookEvent:
    """A command is marked a success whatever its exit code, which ends the text once it is known."""
    if event.tool.lower() not in ("bash", "powershell"):
        return event._replace(status="ok", output=output)
    code = re.search(r"exit code (-?\d+)>\s*\Z", output[-100:])
    status = "running" if not code else "ok" if code[1] == "0" else "failed"
    return event._replace(status=status, output=output)


def _mcp_name(tool: str) -> str:
    """From `server-tool`, in which both parts may have hyphens of their own."""
    try:
        with open(os.path.join(copilot_home(), "mcp-config.json"), "rb") as file:
            servers = mapping(decoded(file.read()).get("mcpServers"))
    except OSError:
        servers = {}
    fitting = [server for server in servers if tool.startswith(f"{server}-")]
    server = max(fitting, key=len, default=tool.rpartition("-")[0])
    return mcp_tool(server, tool.removeprefix(f"{server}-"))
