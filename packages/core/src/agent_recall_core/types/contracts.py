"""The types that plugins hand to core."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, runtime_checkable

from agent_recall_core.records import Event, Record
from agent_recall_core.types.events import HookEvent, Reply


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


@runtime_checkable
class Mirrored(Protocol):
    """A storage beside which recall also finds memories that are kept elsewhere."""

    def forget_elsewhere(self, memory_id: str) -> str | None:
        """Remove a memory that no record here holds. Returns where it was, or None if it is not there."""


class Command(NamedTuple):
    """A CLI command. `run` takes a Memory, then typed options, and returns a Result or None."""

    name: str
    """Two words put it in a group, which may be one of ours: `embeddings setup`, `setup postgres`."""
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
    """One settings file of a client. Both functions change the parsed file in place."""

    path: str
    add: Callable[[dict[str, Any], Launch], None]
    remove: Callable[[dict[str, Any]], None]
    syntax: str = "json"
    """`json`, `json5` (which covers JSON with comments), `toml` or `yaml`."""


class Client(Protocol):
    @property
    def name(self) -> str: ...

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        """The event in a hook's input, or None for one that we ignore."""

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        """The hook's output in the client's shape; empty to print nothing."""

    def settings_files(self, home: str) -> list[SettingsFile]: ...
