"""Reads Gemini CLI's chats, in which a message is written again each time that one of its calls moves on."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from agent_recall_bootstrap.folders import files_below
from agent_recall_bootstrap.lenient import json_object, mapping, mappings, text
from agent_recall_bootstrap.reading import json_or_nothing, read_text
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.jsonl import blocks, first_row, rows
from agent_recall_core.plugins import Turn
from agent_recall_core.text.fence import OPEN

_LARGEST_CHAT_MB = 64
_INJECTED = ("hook_context", "session_context")
# What follows this in a prompt is the content of the files that it names with @.
_ATTACHED = "--- Content from referenced files ---"


class GeminiTranscripts:
    client = "gemini-cli"

    def find(self, home: str) -> list[str]:
        folder = os.path.join(os.environ.get("GEMINI_CLI_HOME") or home, ".gemini", "tmp")
        return [
            path
            for path in files_below(folder, ".jsonl", ".json")
            if os.path.basename(os.path.dirname(path)) == "chats"
        ]

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in _open_chat(path, 0, [b'"gemini"'])[1]:
            said = "\n".join(text(block.get("text")) for block in blocks(row.get("content"))).strip()
            if said and row.get("type") == "gemini":
                yield Turn("reply", text(row.get("id")), start, text=said)

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        header, messages = _open_chat(path, offset, [b'"user"', b'"toolCalls"'])
        by_human = header.get("kind") != "subagent"  # A subagent's prompts were written by the model.
        cwd, seen = _project_folder(path, header), set()
        for start, row in messages:
            base = Turn("", text(row.get("id")), start, text(row.get("timestamp")), cwd)
            if row.get("type") == "user" and by_human:
                parts = "\n".join(text(block.get("text")) for block in blocks(row.get("content")))
                typed = _without_injected(parts).partition(_ATTACHED)[0].strip()
                if typed and not typed.startswith(OPEN):  # The reason for a held turn comes as a prompt.
                    yield base._replace(kind="prompt", text=typed)
            for call in mappings(row.get("toolCalls")):
                if (call_id := text(call.get("id"))) not in seen:
                    seen.add(call_id)
                    yield call_turn(base, call_id, call.get("name"), call.get("args"))


def _open_chat(
    path: str, offset: int, markers: list[bytes]
) -> tuple[dict[str, Any], Iterable[tuple[int, dict[str, Any]]]]:
    """Its header and its messages. Older versions wrote one JSON document, which is always read whole."""
    if not path.lower().endswith(".json"):
        return first_row(path), rows(path, offset, markers)
    chat = json_object(read_text(path, _LARGEST_CHAT_MB))
    return chat, enumerate(mappings(chat.get("messages")))


def _without_injected(prompt: str) -> str:
    for tag in _INJECTED:
        # Up to the last closing tag only: each unclosed one would be searched to the end.
        head, closing, tail = prompt.rpartition(f"</{tag}>")
        prompt = re.sub(f"(?s)<{tag}>.*?</{tag}>", "", head + closing) + tail
    return prompt


def _project_folder(chat: str, header: dict[str, Any]) -> str:
    """Older versions left no marker, and name the folder only by its hash."""
    project = os.path.dirname(os.path.dirname(chat))
    with (
        suppress(OSError),
        open(os.path.join(project, ".project_root"), encoding="utf-8", errors="replace") as file,
    ):
        return file.readline().strip()
    gemini = os.path.dirname(os.path.dirname(project))
    known = [
        *mapping(json_or_nothing(os.path.join(gemini, "projects.json")).get("projects")),
        *json_or_nothing(os.path.join(gemini, "trustedFolders.json")),
        os.getcwd(),
    ]
    from hashlib import sha256

    wanted = text(header.get("projectHash")) or os.path.basename(project)
    return next(
        (folder for folder in known if sha256(folder.encode(errors="replace")).hexdigest() == wanted), ""
    )
