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
from collections.abc import Iterable
from dataclasses import dataclass

from agent_recall_core.records import Event
from agent_recall_rules.ledger.counting import net

_Z_95 = 1.96
_WORST_FIRST = ("recurred", "prevented", "heeded", "shown")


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
        return cls(
            hits, n, round(share, 4), round(max(centre - margin, 0.0), 4), round(min(centre + margin, 1.0), 4)
        )

    def __str__(self) -> str:
        return (
            f"{self.value:.0%} ({self.hits}/{self.n}; {self.low:.0%} to {self.high:.0%})"
            if self.n
            else "no data"
        )


def occasions(events: Iterable[Event]) -> defaultdict[str, Counter[str]]:
    """Each rule's occasions by their worst outcome; `unknown` if the rule was shown and nothing followed."""
    happened: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for event in events:
        happened[event.subject, event.session or event.id][event.type] += 1
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (rule_id, _), logged in happened.items():
        types = net(logged)
        if worst := next((name for name in _WORST_FIRST if types[name] > 0), None):
            outcomes[rule_id]["unknown" if worst == "shown" else worst] += 1
        if types["shown"] and types["heeded"]:
            outcomes[rule_id]["shown_and_heeded"] += worst == "heeded"
    return outcomes
