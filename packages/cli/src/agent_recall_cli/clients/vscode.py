"""VS Code's Local harness. It answers as Claude Code does, but has its own tools and may write camel case."""

import re
from collections.abc import Mapping
from typing import Any

from agent_recall_cli.clients.base import (
    Adapter,
    Fields,
    filled,
    in_snake_case,
    mapping,
    snake_case,
    text,
)
from agent_recall_cli.clients.copilot_cli import final_reply
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_rules.tool_calls import DELEGATE, EDIT, FETCH, READ, RUN, SEARCH, WRITE


class VsCode(Adapter):
    """Only the Copilot harness, which runs the same file, sends `PostToolUseFailure` and `SessionEnd`."""

    name = "vscode"
    tools: Mapping[str, str] = {
        "run_in_terminal": RUN,
        "run_terminal_command": RUN,
        "send_to_terminal": RUN,
        "create_and_run_task": RUN,
        "create_file": WRITE,
        "apply_patch": EDIT,
        "replace_string_in_file": EDIT,
        "multi_replace_string_in_file": EDIT,
        "insert_edit_into_file": EDIT,
        "edit_files": EDIT,
        "edit_notebook_file": EDIT,
        "read_file": READ,
        "grep_search": SEARCH,
        "file_search": "Glob",
        "fetch_webpage": FETCH,
        "run_subagent": DELEGATE,
    }
    lacks = ("failed edits", "journal", "scripts")

    def parse(self, payload: Fields) -> HookEvent | None:
        return super().parse(in_snake_case(payload))

    def translate(self, event: HookEvent, payload: Fields) -> HookEvent:
        if event.kind == "prompt":
            return event._replace(turn=text(payload, "timestamp"))
        if event.kind == "subagent_start":
            return event._replace(task_follows=True)
        if event.kind == "stop":
            return event._replace(reply=final_reply(event.transcript))
        event = event._replace(call_id=event.call_id or text(payload, "timestamp"))
        if output := text(payload, "tool_response"):
            has_failed = re.search(r"(?m)^Command exited with code -?[1-9]", output)
            event = event._replace(output=output, status="failed" if has_failed else "")
        tool = snake_case(event.tool.removeprefix("copilot_"))
        if tool not in self.tools:
            return event._replace(tool=re.sub(r"^mcp_([^_]+)_", r"mcp__\1__", event.tool))
        arguments = in_snake_case(event.arguments)
        if tool == "create_and_run_task":
            arguments["command"] = _command_of(mapping(arguments.get("task")))
        if tool == "edit_notebook_file":  # Its code may be a list of lines.
            code = arguments.get("new_code")
            arguments["new_string"] = "\n".join(map(str, code)) if isinstance(code, list) else code
        return event._replace(tool=tool, arguments=arguments, changes=_edits(arguments))

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        if event.kind != "stop":
            return super().render(event, reply)
        holding = filled(decision=reply.decision, reason=reply.reason)
        return filled(
            systemMessage=reply.notice, hookSpecificOutput=holding and {"hookEventName": "Stop", **holding}
        )


def _command_of(task: Fields) -> str:
    import shlex

    words = task.get("args")
    return f"{text(task, 'command')} {shlex.join(map(str, words)) if isinstance(words, list) else ''}".strip()


def _edits(arguments: Fields) -> list[tuple[str, str, str, str]]:
    """Those of a call on several files."""
    listed = arguments.get("replacements") or arguments.get("files")
    edits = (
        in_snake_case(each) if isinstance(each, dict) else {"file_path": each}
        for each in (listed if isinstance(listed, list) else ())
    )
    return [
        ("edit", text(edit, "file_path", "path"), text(edit, "new_string", "code"), text(edit, "old_string"))
        for edit in edits
    ]
