"""Reads Claude Code's transcripts."""

import os
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap import loose
from agent_recall_bootstrap.places import claude_folder, files_below
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.rows import blocks, joined, rows
from agent_recall_core.plugins import Turn

_WORTH_PARSING = (b'"user"', b'"tool_use"', b'"queued_command"')
_INTERRUPT = "[Request interrupted by user"
_REJECTION = "The user doesn't want to proceed with this tool use"
_FEEDBACK_FOLLOWS = "the user said:\n"
_WRAPPERS = ("<command-", "<local-command-", "<bash-", "<task-notification>")


class ClaudeTranscripts:
    client = "claude-code"

    def find(self, home: str) -> list[str]:
        return files_below(os.path.join(claude_folder(home), "projects"), ".jsonl")

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        for start, row in rows(path, offset, _WORTH_PARSING):
            yield from _turns(row, start)

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"assistant"']):
            is_to_the_user = row.get("type") == "assistant" and not row.get("isSidechain")
            said = joined(loose.mapping(row.get("message")).get("content"))
            if said and is_to_the_user and not row.get("isApiErrorMessage"):
                yield Turn("reply", loose.text(row.get("uuid")), start, text=said)


def _turns(row: dict[str, Any], offset: int) -> Iterator[Turn]:
    base = Turn(
        "", loose.text(row.get("uuid")), offset, loose.text(row.get("timestamp")), loose.text(row.get("cwd"))
    )
    content = blocks(loose.mapping(row.get("message")).get("content"))
    # Selected by `type`, since records of raw API requests have the user's role too.
    if row.get("type") == "assistant":
        for block in content:
            if block.get("type") == "tool_use":
                yield call_turn(base, block.get("id"), block.get("name"), loose.mapping(block.get("input")))
    elif row.get("type") == "user":
        yield from _user_turns(row, content, base)
    elif (queued := loose.mapping(row.get("attachment"))).get("type") == "queued_command":
        text = joined(queued.get("prompt"))
        if _is_human(row, queued, text):
            yield base._replace(kind="prompt", text=text)


def _user_turns(row: dict[str, Any], content: list[dict[str, Any]], base: Turn) -> Iterator[Turn]:
    results = [block for block in content if block.get("type") == "tool_result"]
    for result in results:
        if feedback := _feedback(row, result):
            yield base._replace(
                kind="feedback", id=base.id + loose.text(result.get("tool_use_id")), text=feedback
            )
    text = "" if results else joined(content)
    if text.startswith(_INTERRUPT):
        yield base._replace(kind="interrupt")
    elif _is_human(row, row, text):
        yield base._replace(kind="prompt", text=text)


def _feedback(row: dict[str, Any], result: dict[str, Any]) -> str:
    if typed := loose.text(row.get("userFeedback")):
        return typed
    # A tool's own output can quote these words, but the client's rejection starts with them.
    text = joined(result.get("content"))
    rejected = row.get("toolDenialKind") == "user-rejected" or (
        result.get("is_error") and text.startswith(_REJECTION)
    )
    return text.partition(_FEEDBACK_FOLLOWS)[2].strip() if rejected else ""


def _is_human(row: dict[str, Any], carrier: dict[str, Any], text: str) -> bool:
    by_machine = row.get("isMeta") or row.get("isCompactSummary") or row.get("isSidechain")
    origin = loose.mapping(carrier.get("origin")).get("kind", "human")
    is_wrapped = text.startswith(_WRAPPERS) or row.get("rowSource") == "harness"
    return bool(text) and origin == "human" and not by_machine and not is_wrapped
