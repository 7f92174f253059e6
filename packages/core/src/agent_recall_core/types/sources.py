"""What an importer is given, and hands to core."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from agent_recall_core.types.detection import Detection, PromptContext
from agent_recall_core.types.transcripts import TranscriptReader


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
    load: Callable[[], Any] | None = None
    """For an identity or journal entry that is slow to get: gives the Finding with its text, on import."""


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
