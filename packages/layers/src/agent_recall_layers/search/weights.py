"""What besides the words bears on a result's place.

Each factor is bounded, so that it reorders near ties: unbounded, recency alone buries every good old answer.

    score = match * freshness * hot window * salience * feedback

Freshness is `0.9 + 0.1 exp(-days / S)`, where `S` depends on the kind. Most kinds do not fade.
"""

import math
from collections.abc import Sequence

from agent_recall_core.api import Memory, Passage
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import query_terms
from agent_recall_core.types.search import Weights
from agent_recall_layers.ages import days_since
from agent_recall_layers.search import ratings

# Days until a memory's freshness falls to 1/e. Other kinds do not fade, nor does a note in a room.
_STRENGTH = {"journal": 2, "note": 2, "check": 2, "bug_fix": 180}
_FRESHNESS_SHARE = 0.1
_HOT_BY_AGE = {0: 1.04, 1: 1.02, 2: 1.006}
_UNCONFIRMED = 0.5


def weights(memory: Memory, query: str, passages: Sequence[Passage]) -> Weights:
    rated = ratings.weights(memory.store.index, (passage.id for passage in passages), query_terms(query))
    return {passage: {**_factors(passage), "feedback": rated[passage.id]} for passage in passages}


def _factors(passage: Passage) -> dict[str, float]:
    age, room = days_since(passage.date), layout.room_of(passage.path)
    lasts = math.inf if room and passage.kind == "note" else _STRENGTH.get(passage.kind, math.inf)
    faded = 1 - math.exp(-age / lasts)
    return {
        "unconfirmed": _UNCONFIRMED if passage.status == "candidate" else 1.0,
        "freshness": 1 - _FRESHNESS_SHARE * faded,
        "hot window": _HOT_BY_AGE.get(age, 1.0),
    }
