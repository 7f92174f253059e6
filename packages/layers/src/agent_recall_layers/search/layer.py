"""Age, ratings and likeness in core's operations. Hooks load this, so each method imports its own part."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from agent_recall_core.api import Memory, Passage
    from agent_recall_core.types.search import Match, Query, Weights


class Search(Layer):
    name = "search"

    def weights(self, memory: Memory, query: str, passages: Sequence[Passage]) -> Weights:
        from agent_recall_layers.search.weights import weights

        return weights(memory, query, passages)

    def similar(self, memory: Memory, text: str) -> list[Passage]:
        from agent_recall_layers.search.similarity import near_duplicates

        return near_duplicates(memory.store.index, memory.project, text)

    def rate(self, memory: Memory, query: str, ratings: Sequence[Mapping[str, Any]]) -> bool:
        from agent_recall_layers.search.feedback import rate

        rate(memory, ratings, query)
        return True


class Repeats(Layer):
    name = "repeats"
    order = 10  # By then the other layers have settled the scores.

    def arrange(self, memory: Memory, query: Query, matches: Sequence[Match]) -> list[Match]:
        from agent_recall_layers.search import duplicates

        return duplicates.folded(matches, query)
