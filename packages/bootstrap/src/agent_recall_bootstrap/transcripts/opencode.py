"""Reads OpenCode's database of sessions, and the copy of one session that our plugin keeps for the hooks."""

import glob
import os
import re
from collections.abc import Iterator
from typing import Any

from agent_recall_bootstrap.lenient import json_object, mapping, text
from agent_recall_bootstrap.transcripts.calls import call_turn, feedback_in
from agent_recall_bootstrap.transcripts.database import rows_of_session, sessions_in
from agent_recall_bootstrap.transcripts.jsonl import rows
from agent_recall_core.plugins import Turn
from agent_recall_rules.transcripts import file_of

# A subagent's prompts were written by the model.
_SESSIONS = "SELECT id FROM session WHERE parent_id IS NULL ORDER BY time_created DESC"
_PARTS = """
    SELECT part.id, part.data, session.directory,
        strftime('%Y-%m-%dT%H:%M:%SZ', part.time_created / 1000, 'unixepoch'),
        CASE WHEN json_valid(message.data) THEN json_extract(message.data, '$.role') END
    FROM session JOIN message ON message.session_id = session.id JOIN part ON part.message_id = message.id
    WHERE session.id = ? ORDER BY part.time_created, part.id
"""


class OpenCodeTranscripts:
    client = "opencode"

    def find(self, home: str) -> list[str]:
        data = os.environ.get("XDG_DATA_HOME") or os.path.join(home, ".local", "share")
        files = glob.glob(os.path.join(glob.escape(data), "opencode", "opencode*.db"))
        return [path for file in sorted(files) for path in sessions_in(file, _SESSIONS)]

    def replies(self, path: str) -> Iterator[Turn]:
        for base, role, part in _parts(path, 0):
            if role == "assistant" and part.get("type") == "text" and text(part.get("text")):
                yield base._replace(kind="reply", text=text(part.get("text")))

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        for base, role, part in _parts(path, offset):
            yield from _turns(part, base, by_human=role == "user")


def _parts(path: str, offset: int) -> Iterator[tuple[Turn, object, dict[str, Any]]]:
    """Each part of a message, with the turn's common fields and the message's role."""
    if file_of(path).endswith(".db"):
        for place, (part_id, data, folder, at, role) in enumerate(rows_of_session(path, _PARTS)):
            yield Turn("", text(part_id), place, text(at), text(folder)), role, json_object(text(data))
        return
    for start, row in rows(path, offset, [b'"part"']):
        part = mapping(row.get("part"))
        yield Turn("", text(part.get("id")), start, cwd=text(row.get("directory"))), row.get("role"), part


def _turns(part: dict[str, Any], base: Turn, *, by_human: bool) -> Iterator[Turn]:
    if part.get("type") == "tool":
        state = mapping(part.get("state"))
        yield call_turn(base, part.get("callID"), part.get("tool"), state.get("input"))
        if typed := feedback_in(text(state.get("error")), "The user rejected"):
            yield base._replace(kind="feedback", text=typed)
    elif part.get("type") == "text" and by_human and not part.get("synthetic"):
        typed = _unquoted(text(part.get("text")))
        if typed:
            yield base._replace(kind="prompt", text=typed)


def _unquoted(prompt: str) -> str:
    """`opencode run` puts an argument that holds a space between quotes."""
    return prompt[1:-1].replace('\\"', '"') if re.fullmatch(r'(?s)"(?:[^"\\]|\\.)*+"', prompt) else prompt
