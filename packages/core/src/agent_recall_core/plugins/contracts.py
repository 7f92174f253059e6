"""The types that plugins hand to core."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from agent_recall_core.guards.call import ToolCall
from agent_recall_core.loop.messages import HookEvent, Reply
from agent_recall_core.records import Event, Record


class Storage(Protocol):
    """Holds records and events. Paths are relative to the root. A failed write raises StoreError."""

    def scan(self, folder: str = "") -> dict[str, int]:
        """Every record and event log below a folder, with a stamp that changes when it does."""

    def stamp(self, path: str) -> int | None:
        """The stamp that `scan` would give, or None if nothing is there."""

    def read(self, path: str) -> Record | None: ...

    def write(self, record: Record) -> None:
        """Create or replace a record, atomically, and return only once it is durable."""

    def delete(self, path: str) -> None: ...

    def append_events(self, new: Sequence[Event]) -> None:
        """Add to a log under `events/`."""

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        """A log's events after a bookmark ("" at first), and the next bookmark; None if it was rewritten."""

    def lock(self) -> AbstractContextManager[None]:
        """Keep other writers out. The thread that holds it may take it again."""

    def locate(self, path: str) -> str:
        """Where a person finds the record."""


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


class Command(NamedTuple):
    """A CLI command. `run` takes a Memory, then typed options, and returns a Result or None."""

    name: str
    run: Callable[..., Any]


class Tool(NamedTuple):
    """An MCP tool. `run` takes a Memory, then typed arguments, and returns a Result."""

    name: str
    run: Callable[..., Any]
    read_only: bool = False


class Launch(NamedTuple):
    """The command lines with which a client starts our hook and our MCP server."""

    hook: list[str]
    server: list[str]


class SettingsFile(NamedTuple):
    """One JSON file of a client. Both functions change the parsed file in place."""

    path: str
    add: Callable[[dict[str, Any], Launch], None]
    remove: Callable[[dict[str, Any]], None]


class Client(Protocol):
    @property
    def name(self) -> str: ...

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        """The event in a hook's input, or None for one that we ignore."""

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        """The hook's output in the client's shape; empty to print nothing."""

    def settings_files(self, home: str) -> list[SettingsFile]: ...
