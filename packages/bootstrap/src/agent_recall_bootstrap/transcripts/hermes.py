"""Reads the sessions in Hermes' database."""

import os
from collections.abc import Iterator

from agent_recall_bootstrap.lenient import json_object, mapping, mappings, text
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.database import rows_of_session, sessions_in
from agent_recall_core.plugins import Turn
from agent_recall_core.text.fence import OPEN

# In any other it is a schedule that speaks, an agent, or anyone in a chat.
_SESSIONS = "SELECT id FROM sessions WHERE source IN ('cli', 'tui', 'desktop', 'acp') AND cwd != ''"
_MESSAGES = """
    SELECT messages.id, strftime('%Y-%m-%dT%H:%M:%SZ', timestamp, 'unixepoch'), cwd, role, content, tool_calls
    FROM messages JOIN sessions ON sessions.id = session_id
    WHERE session_id = ? AND role IN ('user', 'assistant') ORDER BY messages.id
"""
_WRITTEN_BY_HERMES = (OPEN, "[")
"""Its notices, such as a subagent's result or a summary, come in the user's role behind a bracket."""


class HermesTranscripts:
    client = "hermes"

    def find(self, home: str) -> list[str]:
        usual = "AppData/Local/hermes" if os.name == "nt" else ".hermes"
        file = os.path.join(os.environ.get("HERMES_HOME") or os.path.join(home, usual), "state.db")
        return sessions_in(file, _SESSIONS) if os.path.isfile(file) else []

    def replies(self, path: str) -> Iterator[Turn]:
        return (turn for turn in _turns(path) if turn.kind == "reply")

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        return (turn for turn in _turns(path) if turn.kind != "reply")


def _turns(path: str) -> Iterator[Turn]:
    if not os.path.basename(path).startswith("state.db"):
        return
    for number, at, cwd, role, content, calls in rows_of_session(path, _MESSAGES):
        base = Turn("", f"{path}:{number}", number, text(at), text(cwd), text(content))
        if base.text and not base.text.startswith(_WRITTEN_BY_HERMES):
            yield base._replace(kind="prompt" if role == "user" else "reply")
        for call in mappings(json_object(f'{{"calls": {text(calls)}}}').get("calls")):
            function = mapping(call.get("function"))
            yield call_turn(
                base._replace(text=""), call.get("id"), function.get("name"), function.get("arguments")
            )
