"""What a transcript's reader hands to core."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol


class ToolCall(NamedTuple):
    """A call in a transcript. Its name and arguments are in Claude Code's vocabulary."""

    name: str
    arguments: Mapping[str, Any]
    cwd: str = ""


class Turn(NamedTuple):
    """One step of a transcript."""

    kind: str
    """`prompt`, `feedback` (typed while rejecting a call), `interrupt` or `call`."""
    id: str
    offset: int
    """Where in the file to start in order to read this turn again."""
    at: str = ""
    cwd: str = ""
    text: str = ""
    """The human's words."""
    call: ToolCall | None = None

    def public(self) -> "Turn":
        """The turn without what the human put inside `<private>` tags."""
        from agent_recall_core.text.private import without_private

        return self._replace(text=without_private(self.text))

    @property
    def action(self) -> str:
        """The call in brief: its command, or its tool and file."""
        if not self.call:
            return ""
        given = self.call.arguments
        return str(given.get("command") or f"{self.call.name} {given.get('file_path', '')}")[:2000].strip()


class TranscriptReader(Protocol):
    @property
    def client(self) -> str: ...

    def find(self, home: str) -> Iterable[str]:
        """The paths of this client's past transcripts. In a database of many, each is `FILE.db#SESSION`."""

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        """Stream a transcript, skipping what is damaged or was written by a machine."""
