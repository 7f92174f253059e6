"""Reads Claude Code's transcripts. The format is internal, so anything unexpected is skipped."""

import json
import os
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap.places import claude_folder
from agent_recall_core.loop import ToolCall
from agent_recall_core.plugins import Turn

_WORTH_PARSING = (b'"user"', b'"tool_use"', b'"queued_command"')
_INTERRUPT = "[Request interrupted by user"
_REJECTION = "The user doesn't want to proceed with this tool use"
_FEEDBACK_FOLLOWS = "the user said:\n"
_WRAPPERS = ("<command-", "<local-command-", "<bash-", "<task-notification>")


class ClaudeTranscripts:
    client = "claude-code"

    def find(self, home: str) -> Iterator[str]:
        for folder, _, names in sorted(os.walk(os.path.join(claude_folder(home), "projects"))):
            yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith(".jsonl"))

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        try:
            with open(path, "rb") as file:
                file.seek(offset)
                for line in file:
                    if any(clue in line for clue in _WORTH_PARSING):
                        yield from _turns(_parse(line), offset)
                    offset += len(line)
        except (FileNotFoundError, PermissionError):
            return


def _parse(line: bytes) -> dict[str, Any]:
    try:
        return _mapping(json.loads(line.decode(errors="replace").removeprefix("\ufeff")))
    except (ValueError, RecursionError):
        return {}


def _turns(row: dict[str, Any], offset: int) -> Iterator[Turn]:
    base = Turn("", _text(row.get("uuid")), offset, _text(row.get("timestamp")), _text(row.get("cwd")))
    blocks = _blocks(_mapping(row.get("message")).get("content"))
    # Selected by `type`, since records of raw API requests have the user's role too.
    if row.get("type") == "assistant":
        for block in blocks:
            if block.get("type") == "tool_use":
                call = ToolCall(_text(block.get("name")), _mapping(block.get("input")), base.cwd)
                yield base._replace(kind="call", id=_text(block.get("id")), call=call)
    elif row.get("type") == "user":
        yield from _user_turns(row, blocks, base)
    elif (queued := _mapping(row.get("attachment"))).get("type") == "queued_command":
        text = _joined(queued.get("prompt"))
        if _is_human(row, queued, text):
            yield base._replace(kind="prompt", text=text)


def _user_turns(row: dict[str, Any], blocks: list[dict[str, Any]], base: Turn) -> Iterator[Turn]:
    results = [block for block in blocks if block.get("type") == "tool_result"]
    for result in results:
        if feedback := _feedback(row, result):
            yield base._replace(kind="feedback", id=base.id + _text(result.get("tool_use_id")), text=feedback)
    text = "" if results else _joined(blocks)
    if text.startswith(_INTERRUPT):
        yield base._replace(kind="interrupt")
    elif _is_human(row, row, text):
        yield base._replace(kind="prompt", text=text)


def _feedback(row: dict[str, Any], result: dict[str, Any]) -> str:
    if typed := _text(row.get("userFeedback")):
        return typed.strip()
    # A tool's own output can quote these words, but the client's rejection starts with them.
    text = _joined(result.get("content"))
    rejected = row.get("toolDenialKind") == "user-rejected" or (
        result.get("is_error") and text.startswith(_REJECTION)
    )
    return text.partition(_FEEDBACK_FOLLOWS)[2].strip() if rejected else ""


def _is_human(row: dict[str, Any], carrier: dict[str, Any], text: str) -> bool:
    by_machine = row.get("isMeta") or row.get("isCompactSummary") or row.get("isSidechain")
    origin = _mapping(carrier.get("origin")).get("kind", "human")
    is_wrapped = text.startswith(_WRAPPERS) or row.get("rowSource") == "harness"
    return bool(text) and origin == "human" and not by_machine and not is_wrapped


def _blocks(content: object) -> list[dict[str, Any]]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [_mapping(block) for block in content] if isinstance(content, list) else []


def _joined(content: object) -> str:
    return "\n".join(
        _text(block.get("text")) for block in _blocks(content) if block.get("type") == "text"
    ).strip()


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
