"""Reads the events of Copilot CLI's sessions, and VS Code's transcripts, which have the same records."""

import glob
import os
from collections.abc import Iterator

from agent_recall_bootstrap.lenient import mapping, text
from agent_recall_bootstrap.reading import json_or_nothing
from agent_recall_bootstrap.transcripts.calls import call_turn, feedback_in
from agent_recall_bootstrap.transcripts.jsonl import first_row, path_of_uri, rows
from agent_recall_core.plugins import Turn
from agent_recall_core.text.fence import OPEN

_MARKERS = (b'"user.message"', b'"tool.execution_start"', b'"abort"', b"the following feedback: ")


class CopilotTranscripts:
    client = "copilot-cli"

    def find(self, home: str) -> list[str]:
        folder = os.environ.get("COPILOT_HOME") or os.path.join(home, ".copilot")
        return sorted(glob.glob(os.path.join(glob.escape(folder), "session-state", "*", "events.jsonl")))

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"assistant.message"']):
            said = text(mapping(row.get("data")).get("content"))
            if said and row.get("type") == "assistant.message" and "agentId" not in row:
                yield Turn("reply", text(row.get("id")), start, text=said)

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        cwd = self._folder(path)
        for start, row in rows(path, offset, _MARKERS):
            kind, data = row.get("type"), mapping(row.get("data"))
            base = Turn("", text(row.get("id")), start, text(row.get("timestamp")), cwd)
            if kind == "tool.execution_start":
                yield call_turn(base, data.get("toolCallId"), data.get("toolName"), data.get("arguments"))
            elif kind == "abort":
                yield base._replace(kind="interrupt")
            elif typed := feedback_in(text(mapping(data.get("error")).get("message")), "Denied by user"):
                yield base._replace(kind="feedback", text=typed)
            # A source is an agent, a skill or the system. The reason for a held turn comes back without one.
            elif kind == "user.message" and data.get("source") in (None, "user") and "agentId" not in row:
                typed = text(data.get("content"))
                if typed and not typed.startswith(OPEN):
                    yield base._replace(kind="prompt", text=typed)

    def _folder(self, path: str) -> str:
        return text(mapping(mapping(first_row(path).get("data")).get("context")).get("cwd"))


class VsCodeTranscripts(CopilotTranscripts):
    client = "vscode"

    def find(self, home: str) -> list[str]:
        """Only those of a known folder, since the rules in any other would hold everywhere."""
        below = ("Code*", "User", "workspaceStorage", "*", "GitHub.copilot-chat", "transcripts", "*.jsonl")
        applications = (".config", "Library/Application Support", "AppData/Roaming")
        patterns = (os.path.join(glob.escape(home), folder, *below) for folder in applications)
        return sorted(path for pattern in patterns for path in glob.glob(pattern) if self._folder(path))

    def _folder(self, path: str) -> str:
        storage = os.path.dirname(os.path.dirname(os.path.dirname(path)))
        uri = text(json_or_nothing(os.path.join(storage, "workspace.json")).get("folder"))
        return super()._folder(path) or path_of_uri(uri)
