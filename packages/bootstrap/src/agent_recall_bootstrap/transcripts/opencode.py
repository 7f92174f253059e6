"""Reads OpenCode's database of sessions, and the copy of one session that our plugin keeps for the hooks."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from agent_recall_bootstrap.loose import mapping, text
from agent_recall_bootstrap.transcripts.calls import call_turn, feedback_in
from agent_recall_bootstrap.transcripts.rows import parse, rows
from agent_recall_core.plugins import Turn

_PARTS = """
    SELECT part.id, part.data, session.directory, session.parent_id IS NULL,
        strftime('%Y-%m-%dT%H:%M:%SZ', part.time_created / 1000, 'unixepoch'),
        CASE WHEN json_valid(message.data) THEN json_extract(message.data, '$.role') END
    FROM session JOIN message ON message.session_id = session.id JOIN part ON part.message_id = message.id
    ORDER BY session.time_created, session.id, part.time_created, part.id
"""


class OpenCodeTranscripts:
    client = "opencode"

    def find(self, home: str) -> list[str]:
        data = os.environ.get("XDG_DATA_HOME") or os.path.join(home, ".local", "share")
        return sorted(glob.glob(os.path.join(glob.escape(data), "opencode", "opencode*.db")))

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        if path.endswith(".db"):
            yield from _read_database(path)
            return
        for start, row in rows(path, offset, [b'"part"']):
            part = mapping(row.get("part"))
            base = Turn("", text(part.get("id")), start, cwd=text(row.get("directory")))
            yield from _turns(part, base, by_human=row.get("role") == "user")


def _read_database(path: str) -> Iterator[Turn]:
    import sqlite3

    with closing(sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=ro", uri=True)) as database:
        for part_id, data, folder, is_main, at, role in database.execute(_PARTS):
            base = Turn("", text(part_id), 0, text(at), text(folder))
            # A subagent's prompts were written by the model.
            yield from _turns(parse(text(data)), base, by_human=is_main and role == "user")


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
