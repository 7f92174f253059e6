"""Reads Codex's rollouts."""

import os
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap.loose import mapping, text, texts
from agent_recall_bootstrap.places import codex_folder, files_below
from agent_recall_bootstrap.transcripts.rows import joined, parse, rows
from agent_recall_core.loop import ToolCall
from agent_recall_core.plugins import Turn

_WORTH_PARSING = (b'"turn_context"', b'"UserMessage"', b'"user_message"', b'_call"', b'"turn_aborted"')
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
        session = mapping(next(rows(path, 0, [b"{"]), (0, {}))[1].get("payload"))
        cwd = text(session.get("cwd"))
        # A subagent's prompts were written by the model.
        by_human = "subagent" not in mapping(session.get("source"))
        for start, row in rows(path, offset, _WORTH_PARSING):
            payload, at = mapping(row.get("payload")), text(row.get("timestamp"))
            if row.get("type") == "turn_context":
                cwd = text(payload.get("cwd")) or cwd
            base = Turn("", f"{at}:{row.get('ordinal', start)}", start, at, cwd)
            if row.get("type") == "response_item":
                yield from _calls(payload, base)
            # Prompts are taken from events, since a response item in the user's role may be injected text.
            elif row.get("type") == "event_msg" and by_human:
                yield from _user_turns(payload, base)


def _user_turns(event: dict[str, Any], base: Turn) -> Iterator[Turn]:
    item, typed = mapping(event.get("item")), ""
    if event.get("type") == "turn_aborted":
        yield base._replace(kind="interrupt")
    elif event.get("type") == "item_completed" and item.get("type") == "UserMessage":
        typed = joined(item.get("content"))
    elif event.get("type") == "user_message" and event.get("kind") in (None, "plain"):
        typed = text(event.get("message"))
    # The editor extension puts the open files before what was typed.
    if typed := typed.rpartition(_REQUEST_FOLLOWS)[2].strip():
        yield base._replace(kind="prompt", id=text(item.get("id")) or base.id, text=typed)


def _calls(item: dict[str, Any], base: Turn) -> Iterator[Turn]:
    if item.get("type") not in ("function_call", "custom_tool_call"):
        return
    name, arguments = text(item.get("name")), parse(text(item.get("arguments")))
    if name in _SHELLS:
        name, arguments = "Bash", {"command": _command_line(arguments.get("cmd") or arguments.get("command"))}
    elif name == "apply_patch":
        arguments = {"command": text(item.get("input") or arguments.get("input"))}
    elif namespace := text(item.get("namespace")):
        name = f"{namespace.removesuffix('__')}__{name}"
    call = ToolCall(name, arguments, base.cwd)
    yield base._replace(kind="call", id=text(item.get("call_id")) or base.id, call=call)


def _command_line(command: object) -> str:
    if not isinstance(command, list):
        return text(command)
    import shlex

    words = texts(command)
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)
