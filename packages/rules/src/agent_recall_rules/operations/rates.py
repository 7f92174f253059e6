"""What the events prove about rules.

Rates count occasions, not calls: one rule in one session is one occasion. Fifty `pnpm` calls in a row are
no fifty independent proofs, and an interval over them would claim a certainty that nobody has.

An occasion counts as its worst outcome. Precision is the share of occasions shown that were heeded, so it
is low for a good rule that seldom applies. Verdict coverage is the share of shown rules that have any
verdict. `proof_confidence` is `(heeded + 1) / (heeded + recurred + 2)`, or without either 1.0 for `p0` and
0.7 for `p1`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from agent_recall_core.records import Event
from agent_recall_rules.ledger.rulebook import net

_Z_95 = 1.96
VERDICTS = ("heeded", "prevented", "recurred")
"""From the best to the worst."""


@dataclass(frozen=True)
class Rate:
    """A share with its 95% Wilson interval. Without data, all three are None."""

    hits: int
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, hits: int, n: int) -> "Rate":
        if not n:
            return cls(hits, n)
        share, z2 = min(hits / n, 1.0), _Z_95**2
        centre = (share + z2 / (2 * n)) / (1 + z2 / n)
        margin = _Z_95 * math.sqrt(share * (1 - share) / n + z2 / (4 * n * n)) / (1 + z2 / n)
        low, high = max(centre - margin, 0.0), min(centre + margin, 1.0)
        return cls(hits, n, round(share, 4), round(low, 4), round(high, 4))

    def __str__(self) -> str:
        if not self.n:
            return "no data"
        return f"{self.value:.0%} ({self.hits}/{self.n}; {self.low:.0%} to {self.high:.0%})"


class Occasion(NamedTuple):
    """One rule in one session."""

    rule: str
    outcome: str
    """The worst of its VERDICTS; or `unknown` if the rule was shown and nothing followed."""
    was_shown: bool
    at: str
    """The time of its first verdict."""


def occasions(events: Iterable[Event]) -> Iterator[Occasion]:
    by_session = defaultdict(list)
    for event in events:
        by_session[event.subject, event.session or event.id].append(event)
    for (rule_id, _), logged in by_session.items():
        types = net(Counter(event.type for event in logged))
        verdicts = [name for name in VERDICTS if types[name] > 0]
        if verdicts:
            at = next(event.at for event in logged if event.type in VERDICTS)
            yield Occasion(rule_id, verdicts[-1], bool(types["shown"]), at)
        elif types["shown"]:
            yield Occasion(rule_id, "unknown", was_shown=True, at="")
