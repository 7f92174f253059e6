"""Reads Qwen Code's chats."""

import glob
import os
from collections.abc import Iterator

from agent_recall_bootstrap.lenient import mapping, mappings, text
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.jsonl import rows
from agent_recall_core.plugins import Turn


class QwenTranscripts:
    client = "qwen-code"

    def find(self, home: str) -> list[str]:
        folder = (
            os.environ.get("QWEN_RUNTIME_DIR") or os.environ.get("QWEN_HOME") or os.path.join(home, ".qwen")
        )
        return sorted(glob.glob(os.path.join(glob.escape(folder), "projects", "*", "chats", "*.jsonl")))

    def replies(self, path: str) -> Iterator[Turn]:
        for start, row in rows(path, 0, [b'"assistant"']):
            parts = mappings(mapping(row.get("message")).get("parts"))
            said = "\n".join(text(part.get("text")) for part in parts if not part.get("thought")).strip()
            if said and row.get("type") == "assistant":
                yield Turn("reply", text(row.get("uuid")), start, text=said)

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        for start, row in rows(path, offset, [b'"user"', b'"functionCall"']):
            base = Turn("", text(row.get("uuid")), start, text(row.get("timestamp")), text(row.get("cwd")))
            parts = mappings(mapping(row.get("message")).get("parts"))
            for part in parts:
                if call := mapping(part.get("functionCall")):
                    yield call_turn(base, call.get("id"), call.get("name"), call.get("args"))
            by_human = row.get("provenance", "real_user") == "real_user" and not row.get("isSidechain")
            if row.get("type") == "user" and by_human and parts:
                # The later parts are attached files, and what hooks have added.
                typed = text(mapping(row.get("systemPayload")).get("displayText")) or text(
                    parts[0].get("text")
                )
                if typed:
                    yield base._replace(kind="prompt", text=typed)
