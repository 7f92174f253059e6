"""Why a result ranks where it does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent_recall_core.index.index import Index
from agent_recall_core.retrieval.keyword import Search
from agent_recall_core.retrieval.weights import Weights
from agent_recall_core.types.search import Passage, Query, Ranking


@dataclass(frozen=True)
class Explanation:
    matched: dict[str, float]
    """What each term, the neighbouring passages and the date add to the keyword score."""
    factors: dict[str, float]
    """What the score is multiplied by. Factors of 1 are left out."""
    ranks: dict[str, int]
    """Its place in the list of each ranker that found it."""

    def lines(self) -> list[str]:
        parts = {
            "matched": " + ".join(f"{name} {value:.2f}" for name, value in self.matched.items()),
            "times": ", ".join(f"{name} {value:.2f}" for name, value in self.factors.items()),
            "ranked": ", ".join(f"{name} #{place}" for name, place in self.ranks.items()),
        }
        return [f"· {label}: {text}" for label, text in parts.items() if text]


class Explainer:
    def __init__(self, index: Index, query: Query, rankings: Sequence[Ranking], weights: Weights) -> None:
        self._search = Search(index, query._replace(superseded=True))
        self._matches = {match.passage.id: match for match in reversed(self._search.best())}
        self._rankings, self._weights = rankings, weights

    def of(self, passage: Passage, replaces: str) -> Explanation:
        """`replaces` is the id of the memory that matched, if this passage only stands in its place."""
        matched_id = replaces or passage.id
        match = self._matches.get(matched_id)
        parts, boosts = self._search.reasons(match) if match else ({}, {})
        factors = {
            name: value
            for name, value in _rounded(boosts | self._weights.factors(passage)).items()
            if round(value, 2) != 1
        }
        ranks = {
            ranking.name or f"ranker {number}": ids.index(matched_id) + 1
            for number, ranking in enumerate(self._rankings, 1)
            if matched_id in (ids := [found.id for found, _ in ranking.hits])
        }
        return Explanation(_rounded(parts), factors, ranks)


def _rounded(values: Mapping[str, float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in values.items()}
