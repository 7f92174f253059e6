"""Reads Cursor's agent transcripts."""

from collections.abc import Iterator

from agent_recall_bootstrap.lenient import mapping
from agent_recall_bootstrap.transcripts.calls import call_turn
from agent_recall_bootstrap.transcripts.jsonl import blocks, joined_text, rows
from agent_recall_core.plugins import Turn
from agent_recall_core.text.fence import OPEN


class CursorTranscripts:
    client = "cursor"

    def find(self, home: str) -> list[str]:
        """None, since they do not name their folder: a rule from one would hold in every project."""
        return []

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        for start, row in rows(path, offset, [b"<user_query>", b'"tool_use"']):
            base, content = Turn("", f"{path}:{start}", start), mapping(row.get("message")).get("content")
            if row.get("role") == "user":
                typed = (
                    joined_text(content).partition("<user_query>")[2].rpartition("</user_query>")[0].strip()
                )
                if typed and not typed.startswith(OPEN):  # The reason for a held turn comes as a prompt.
                    yield base._replace(kind="prompt", text=typed)
            for place, block in enumerate(blocks(content)):
                if block.get("type") == "tool_use" and row.get("role") == "assistant":
                    yield call_turn(base, f"{base.id}:{place}", block.get("name"), block.get("input"))
