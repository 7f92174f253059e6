"""FSRS-lite: how far a skill can be trusted, from its age and what has happened to it since.

Strength is `exp(-days / S)`, counted from the last confirmation. `S` starts at 7 days. A confirmation
multiplies it by 1.3, and a penalty halves it, down to 1.
"""

import math
from datetime import UTC, datetime
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.api import Record, Store
from agent_recall_core.index.passages import date_of, record_id

CONFIRMED = "confirmed"
PENALISED = "penalised"
_FIRST_STABILITY = 7.0
_MAX_STABILITY = 36_500.0
_TIERS = (("hot", 0.85), ("warm", 0.6), ("cool", 0.3), ("archive_candidate", 0.0))


class Strength(NamedTuple):
    retrievability: float
    stability: float
    """In days."""
    confirmations: int
    last_confirmed: str
    tier: str


def strength_of(store: Store, skill: Record) -> Strength:
    """Work a skill's strength out from its events."""
    stability, confirmations, last = _FIRST_STABILITY, 0, skill.field("created") or date_of(skill)
    for event in store.index.events([record_id(skill)]):
        if event.type == CONFIRMED:
            stability, confirmations = min(stability * 1.3, _MAX_STABILITY), confirmations + 1
            last = last if clock.is_future(event.at) else event.at
        elif event.type == PENALISED:
            stability = max(stability * 0.5, 1.0)
    retrievability = round(math.exp(-_days_since(last) / stability), 3)
    tier = next(name for name, least in _TIERS if retrievability >= least)
    return Strength(retrievability, round(stability, 2), confirmations, last, tier)


def _days_since(stamp: str) -> float:
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return 0.0
    elapsed = datetime.fromisoformat(clock.now()) - moment.replace(tzinfo=moment.tzinfo or UTC)
    return max(elapsed.total_seconds() / clock.DAY, 0.0)
