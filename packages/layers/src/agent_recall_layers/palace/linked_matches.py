"""In recall, the first two memories that the best match is linked with get part of its score."""

import math
import os

from agent_recall_core.memory import Memory
from agent_recall_core.retrieval.ranking import weighed
from agent_recall_core.types.search import Match, Query
from agent_recall_layers.palace import links

_MOST, _SHARE = 2, 0.6


def linked_with(memory: Memory, query: Query, best: Match) -> list[Match]:
    if os.path.isabs(best.passage.path):  # A ranker found it outside the store.
        return []
    score = _SHARE * best.score / (math.prod(best.weights.values()) or 1)
    linked: list[Match] = []
    for path in links.linked_paths(memory.store, best.passage.path):
        if passage := memory.store.index.first_passage("path", path, query):
            linked += weighed(memory, query, [Match(passage, score, linked_from=best.passage.id)])
        if len(linked) == _MOST:
            break
    return linked
