"""Why a result ranks where it does."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_recall_core.memory import Store
from agent_recall_core.retrieval.ranking import as_numbers
from agent_recall_core.types.search import Match, Ranking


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


def explained(store: Store, match: Match, rankings: Sequence[Ranking]) -> Explanation:
    memory_id = match.replaces or match.passage.id
    matched, factors, ranks = dict[str, float](), dict[str, float](), {}
    for number, ranking in enumerate(rankings, 1):
        ids = [passage.id for passage, _ in ranking.hits]
        if memory_id in ids:
            ranks[ranking.name or f"ranker {number}"] = ids.index(memory_id) + 1
            with store.reporting(f"explaining ranker {ranking.name or number}"):
                parts, boosts = ranking.explain(memory_id) if ranking.explain else ({}, {})
                matched.update(as_numbers(parts))
                factors.update(as_numbers(boosts))
    factors.update(match.weights)
    return Explanation(
        matched={name: round(value, 3) for name, value in matched.items()},
        factors={name: round(value, 3) for name, value in factors.items() if round(value, 2) != 1},
        ranks=ranks,
    )
