"""FSRS-lite: how far a skill can be trusted, from its age and what has happened to it since.

Strength is `exp(-days / S)`, counted from the last confirmation. `S` starts at 7 days. A confirmation
multiplies it by 1.3, and a penalty halves it, down to 1.
"""

import math
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.records import Event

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

    @property
    def tier(self) -> str:
        return next(name for name, least in _TIERS if self.retrievability >= least)


def replay(created: str, events: Iterable[Event]) -> Strength:
    """The strength after these events, which come oldest first."""
    stability, confirmations, last = _FIRST_STABILITY, 0, created
    for event in events:
        if event.type == CONFIRMED:
            stability, confirmations = min(stability * 1.3, _MAX_STABILITY), confirmations + 1
            last = last if clock.is_future(event.at) else event.at
        elif event.type == PENALISED:
            stability = max(stability * 0.5, 1.0)
    return Strength(
        round(math.exp(-_days_since(last) / stability), 3), round(stability, 2), confirmations, last
    )


def _days_since(stamp: str) -> float:
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        return 0.0
    elapsed = datetime.fromisoformat(clock.now()) - moment.replace(tzinfo=moment.tzinfo or UTC)
    return max(elapsed.total_seconds() / clock.DAY, 0.0)
