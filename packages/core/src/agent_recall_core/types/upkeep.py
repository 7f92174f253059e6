"""What a layer asks of the nightly dream."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple


class Chore(NamedTuple):
    """One piece of a layer's upkeep."""

    text: str
    """Its line in the dream's report."""
    run: Callable[[], object]
    """Makes the change. A dry run does not call it."""
    ids: Sequence[str] = ()
    """The memories that the line quotes, so that forgetting one of them removes it."""
    section: Literal["learned", "decayed", "crystallized", "contradictions"] = "decayed"
