"""What the index answers with."""

from typing import NamedTuple

from agent_recall_core.types.search import Passage


class Entry(NamedTuple):
    """What the index knows about one file."""

    path: str
    id: str
    kind: str
    project: str
    room: str
    title: str
    date: str
    created: str
    origin: str
    """The project that a global record came from."""
    confirmations: int


COLUMNS = ", ".join(f"p.{name}" for name in Passage._fields)
"""Those of `passages p` that make a Passage."""
