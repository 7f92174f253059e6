"""What importers and transcript readers hand to core."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from agent_recall_core.guards.call import ToolCall


class Finding(NamedTuple):
    """One thing that an importer offers."""

    source: str
    """Where it comes from. Importing a source again updates its memory, if the text has changed."""
    text: str = ""
    title: str = ""
    folder: str = ""
    """A folder of the project that it belongs to; empty if it holds for every project."""
    room: str = "knowledge"
    problem: str = ""
    """Why the source could not be read. It is then reported, not imported."""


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
        """The paths of this client's past transcripts."""

    def read(self, path: str, offset: int = 0) -> Iterator[Turn]:
        """Stream a transcript, skipping what is damaged or was written by a machine."""
