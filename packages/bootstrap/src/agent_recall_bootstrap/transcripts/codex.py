"""Reads Codex's rollouts."""

import os
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap.folders import codex_folder, files_below
from agent_recall_bootstrap.lenient import json_object, mapping, text, texts
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.jsonl import first_row, joined_text, path_of_uri, rows
from agent_recall_core.plugins import Turn
from agent_recall_rules.tool_calls import mcp_tool

_MARKERS = (
    b'"turn_context"',
    b'"UserMessage"',
    b'"user_message"',
    b'_call"',
    b'"turn_aborted"',
    b'"exec-',
)
_CODE_MODE, _INNER_CALL = "exec", "exec-"
_SHELLS = ("exec_command", "shell", "shell_command")
_REQUEST_FOLLOWS = "## My request for Codex:"


class CodexTranscripts:
    client = "codex"

    def find(self, home: str) -> list[str]:
        folders = (os.path.join(codex_folder(home), name) for name in ("sessions", "archived_sessions"))
        return [path for folder in folders for path in files_below(folder, ".jsonl", ".jsonl.zst")]

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"task_complete"']):
            event = mapping(row.get("payload"))
            if event.get("type") == "task_complete" and (said := text(event.get("last_agent_message"))):
                yield Turn("reply", text(event.get("turn_id")), start, text=said)

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        session = mapping(first_row(path).get("payload"))
        cwd = text(session.get("cwd"))
        # A subagent's prompts were written by the model.
        by_human = "subagent" not in mapping(session.get("source"))
        for start, row in rows(path, offset, _MARKERS):
            payload, at = mapping(row.get("payload")), text(row.get("timestamp"))
            if row.get("type") == "turn_context":
                cwd = text(payload.get("cwd")) or cwd
            base = Turn("", f"{at}:{row.get('ordinal', start)}", start, at, cwd)
            if row.get("type") == "response_item":
                yield from _calls(payload, base)
            elif text(mapping(payload.get("item")).get("id")).startswith(_INNER_CALL):
                if payload.get("type") == "item_completed":
                    yield from _inner_calls(payload["item"], base)
            # Prompts are taken from events, since a response item in the user's role may be injected text.
            elif row.get("type") == "event_msg" and by_human:
                yield from _user_turns(payload, base)


def _user_turns(event: dict[str, Any], base: Turn) -> Iterator[Turn]:
    item, typed = mapping(event.get("item")), ""
    if event.get("type") == "turn_aborted":
        yield base._replace(kind="interrupt")
    elif event.get("type") == "item_completed" and item.get("type") == "UserMessage":
        typed = joined_text(item.get("content"))
    elif event.get("type") == "user_message" and event.get("kind") in (None, "plain"):
        typed = text(event.get("message"))
    # The editor extension puts the open files before what was typed.
    if typed := typed.rpartition(_REQUEST_FOLLOWS)[2].strip():
        yield base._replace(kind="prompt", id=text(item.get("id")) or base.id, text=typed)


def _calls(item: dict[str, Any], base: Turn) -> Iterator[Turn]:
    name = text(item.get("name"))
    if item.get("type") not in ("function_call", "custom_tool_call") or name == _CODE_MODE:
        return
    arguments = json_object(text(item.get("arguments"))) or {"input": text(item.get("input"))}
    if name in _SHELLS:
        command = _command_line(arguments.get("cmd") or arguments.get("command"))
        name, arguments = "Bash", {"command": command, "workdir": arguments.get("workdir")}
    elif (namespace := text(item.get("namespace"))).startswith("mcp__"):
        name = f"{namespace.removesuffix('__')}__{name}"
    yield call_turn(
        base, item.get("call_id"), name, {key: value for key, value in arguments.items() if value}
    )


def _inner_calls(item: dict[str, Any], base: Turn) -> Iterator[Turn]:
    """In code mode the model's one call is a script, and only these events tell what it did."""
    item_id = text(item.get("id"))
    if item.get("type") == "CommandExecution":
        folder = path_of_uri(text(item.get("cwd"))) or base.cwd
        yield call_turn(
            base._replace(cwd=folder), item_id, "Bash", {"command": _command_line(item.get("command"))}
        )
    elif item.get("type") == "FileChange":
        sections = (
            _patch_section(path, mapping(change)) for path, change in mapping(item.get("changes")).items()
        )
        yield call_turn(
            base, item_id, "apply_patch", "\n".join(["*** Begin Patch", *sections, "*** End Patch"])
        )
    elif item.get("type") == "McpToolCall":
        name = mcp_tool(text(item.get("server")), text(item.get("tool")))
        yield call_turn(base, item_id, name, item.get("arguments"))


def _patch_section(path: str, change: dict[str, Any]) -> str:
    lines = [f"*** {text(change.get('type')).title()} File: {path}"]
    if destination := text(change.get("move_path")):
        lines.append(f"*** Move to: {destination}")
    if change.get("type") == "add":
        lines += [f"+{line}" for line in text(change.get("content")).splitlines()]
    return "\n".join([*lines, text(change.get("unified_diff"))])


def _command_line(command: object) -> str:
    if not isinstance(command, list):
        return text(command)
    import shlex

    words = texts(command)
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)
