"""Reads Gemini CLI's chats, in which a message is written again each time that one of its calls moves on."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from agent_recall_bootstrap.loose import mapping, mappings, text
from agent_recall_bootstrap.places import files_below
from agent_recall_bootstrap.transcripts.rows import blocks, rows
from agent_recall_core.loop import ToolCall
from agent_recall_core.plugins import Turn

_TOOLS = {"run_shell_command": "Bash", "write_file": "Write", "replace": "Edit", "read_file": "Read"}
_INJECTED = ("hook_context", "session_context")
# What follows this in a prompt is the content of the files that it names with @.
_ATTACHED = "--- Content from referenced files ---"


class GeminiTranscripts:
    client = "gemini-cli"

    def find(self, home: str) -> list[str]:
        folder = os.path.join(os.environ.get("GEMINI_CLI_HOME") or home, ".gemini", "tmp")
        return [
            path
            for path in files_below(folder, ".jsonl")
            if os.path.basename(os.path.dirname(path)) == "chats"
        ]

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"gemini"']):
            said = "\n".join(text(block.get("text")) for block in blocks(row.get("content"))).strip()
            if said and row.get("type") == "gemini":
                yield Turn("reply", text(row.get("id")), start, text=said)

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        # A subagent's prompts were written by the model.
        by_human = next(rows(path, 0, [b"{"]), (0, {}))[1].get("kind") != "subagent"
        cwd, seen = _project_folder(path), set()
        for start, row in rows(path, offset, [b'"user"', b'"toolCalls"']):
            base = Turn("", text(row.get("id")), start, text(row.get("timestamp")), cwd)
            if row.get("type") == "user" and by_human:
                parts = "\n".join(text(block.get("text")) for block in blocks(row.get("content")))
                if typed := _without_injected(parts).partition(_ATTACHED)[0].strip():
                    yield base._replace(kind="prompt", text=typed)
            for call in mappings(row.get("toolCalls")):
                name, call_id = text(call.get("name")), text(call.get("id"))
                if call_id not in seen:
                    seen.add(call_id)
                    made = ToolCall(_TOOLS.get(name, name), mapping(call.get("args")), cwd)
                    yield base._replace(kind="call", id=call_id, call=made)


def _without_injected(prompt: str) -> str:
    for tag in _INJECTED:
        # Up to the last closing tag only: each unclosed one would be searched to the end.
        head, closing, tail = prompt.rpartition(f"</{tag}>")
        prompt = re.sub(f"(?s)<{tag}>.*?</{tag}>", "", head + closing) + tail
    return prompt


def _project_folder(chat: str) -> str:
    marker = os.path.join(os.path.dirname(os.path.dirname(chat)), ".project_root")
    with suppress(OSError), open(marker, encoding="utf-8", errors="replace") as file:
        return file.readline().strip()
    return ""
