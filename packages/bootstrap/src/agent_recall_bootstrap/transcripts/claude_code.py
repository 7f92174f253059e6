"""Reads Claude Code's transcripts."""

import os
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap.folders import claude_folder, files_below
from agent_recall_bootstrap.lenient import mapping, text
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.jsonl import blocks, joined_text, rows
from agent_recall_core.plugins import Turn

_MARKERS = (b'"user"', b'"tool_use"', b'"queued_command"')
_INTERRUPT = "[Request interrupted by user"
_REJECTION = "The user doesn't want to proceed with this tool use"
_FEEDBACK_FOLLOWS = "the user said:\n"
_WRAPPERS = ("<command-", "<local-command-", "<bash-", "<task-notification>")


class ClaudeTranscripts:
    client = "claude-code"

    def find(self, home: str) -> list[str]:
        return files_below(os.path.join(claude_folder(home), "projects"), ".jsonl")

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        for start, row in rows(path, offset, _MARKERS):
            yield from _turns(row, start)

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"assistant"']):
            is_to_the_user = row.get("type") == "assistant" and not row.get("isSidechain")
            said = joined_text(mapping(row.get("message")).get("content"))
            if said and is_to_the_user and not row.get("isApiErrorMessage"):
                yield Turn("reply", text(row.get("uuid")), start, text=said)


def _turns(row: dict[str, Any], offset: int) -> Iterator[Turn]:
    base = Turn("", text(row.get("uuid")), offset, text(row.get("timestamp")), text(row.get("cwd")))
    content = blocks(mapping(row.get("message")).get("content"))
    # Selected by `type`, since records of raw API requests have the user's role too.
    if row.get("type") == "assistant":
        for block in content:
            if block.get("type") == "tool_use":
                yield call_turn(base, block.get("id"), block.get("name"), mapping(block.get("input")))
    elif row.get("type") == "user":
        yield from _user_turns(row, content, base)
    elif (queued := mapping(row.get("attachment"))).get("type") == "queued_command":
        said = joined_text(queued.get("prompt"))
        if _is_human(row, queued, said):
            yield base._replace(kind="prompt", text=said)


def _user_turns(row: dict[str, Any], content: list[dict[str, Any]], base: Turn) -> Iterator[Turn]:
    results = [block for block in content if block.get("type") == "tool_result"]
    for result in results:
        if feedback := _feedback(row, result):
            yield base._replace(kind="feedback", id=base.id + text(result.get("tool_use_id")), text=feedback)
    said = "" if results else joined_text(content)
    if said.startswith(_INTERRUPT):
        yield base._replace(kind="interrupt")
    elif _is_human(row, row, said):
        yield base._replace(kind="prompt", text=said)


def _feedback(row: dict[str, Any], result: dict[str, Any]) -> str:
    if typed := text(row.get("userFeedback")):
        return typed
    # A tool's own output can quote these words, but the client's rejection starts with them.
    said = joined_text(result.get("content"))
    rejected = row.get("toolDenialKind") == "user-rejected" or (
        result.get("is_error") and said.startswith(_REJECTION)
    )
    return said.partition(_FEEDBACK_FOLLOWS)[2].strip() if rejected else ""


def _is_human(row: dict[str, Any], carrier: dict[str, Any], said: str) -> bool:
    by_machine = row.get("isMeta") or row.get("isCompactSummary") or row.get("isSidechain")
    origin = mapping(carrier.get("origin")).get("kind", "human")
    is_wrapped = said.startswith(_WRAPPERS) or row.get("rowSource") == "harness"
    return bool(said) and origin == "human" and not by_machine and not is_wrapped
