"""What a ranker is asked, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Query(NamedTuple):
    text: str
    projects: Sequence[str] | None = None
    """The projects to search, with "" for the global memories; None for all."""
    kinds: Sequence[str] | None = None
    since: str = ""
    limit: int = 50
    superseded: bool = False
    """Whether to include memories that a newer one has replaced, so that it can be shown in their place."""


class Passage(NamedTuple):
    """A piece of a memory. Every search and every list of memories gives these."""

    id: str
    kind: str
    project: str
    title: str
    text: str
    path: str
    date: str
    status: str


Hits = Sequence[tuple[Passage, float]]
Weights = Mapping[Passage, Mapping[str, float]]


class Ranking(NamedTuple):
    hits: Hits
    weight: float = 1.0
    name: str = ""
    """What `recall --explain` calls this ranker. One named `keyword` takes the place of core's own BM25."""
    status: str = ""
    """How it went, or why there are no hits. A recall shows it under the ranker's name."""
    rerank: Callable[[Hits], Hits] | None = None
    """A second stage, which gets the fused hits of all rankers and returns them with new scores."""
    adds_to: str = ""
    """The name of a ranking whose units these scores have, times `weight`. They are then added to its own,
    which keeps what ranks lose: whether a hit is far ahead, or only the best of a poor lot."""
    is_rough: bool = False
    """Whether it counts half where another ranking adds to the same one, so as not to drown that out."""
    explain: Callable[[str], tuple[Mapping[str, float], Mapping[str, float]]] | None = None
    """For a hit's id: the named parts that add up to its score, and the factors that then multiply it."""


class Match(NamedTuple):
    """A memory that recall may show. Its fields become those of a `Hit`."""

    passage: Passage
    score: float
    replaces: str = ""
    linked_from: str = ""
    weights: Mapping[str, float] = {}
    """The layers' factors, which are part of the score."""
    duplicates: Sequence[str] = ()
