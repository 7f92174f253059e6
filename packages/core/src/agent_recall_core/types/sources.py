"""What importers and transcript readers hand to core."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from agent_recall_core.types.detection import Detection, PromptContext


class Finding(NamedTuple):
    """One thing that an importer offers."""

    source: str
    """Where it comes from. Importing a source again updates its note, if the text has changed."""
    text: str = ""
    title: str = ""
    folder: str = ""
    """A folder of the project that it belongs to; empty if it holds for every project."""
    room: str = "knowledge"
    problem: str = ""
    """Why the source could not be read. It is then reported, not imported."""
    kind: str = "note"
    """`note`, `rule` (saved as a candidate), a project's `identity` or `journal`, or a `session`."""
    key: str = ""
    """Identifies a note in place of `source`, for a source that holds several."""
    project: str = ""
    """The project's name, where no folder is known."""
    date: str = ""
    times: int = 0
    """For a rule from transcripts: how often the user typed it."""
    # A forward reference here would have every hook that reads a transcript start the compiler.
    load: Callable[[], Any] | None = None
    """For an identity or journal entry that is slow to get: gives the Finding with its text, on import."""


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


class Scan(NamedTuple):
    """What every importer may use."""

    projects: Sequence[str]
    """The folders that may be a project's top, among the given folders and in the usual places."""
    files: Sequence[str]
    """The files that the user named, such as exports."""
    readers: Sequence[TranscriptReader]
    detect: Callable[[str, PromptContext], list[Detection]]
    """The standing rules in something that the user typed."""
    progress: Callable[[int, int], None]
    """Takes the bytes read so far, and the total."""
