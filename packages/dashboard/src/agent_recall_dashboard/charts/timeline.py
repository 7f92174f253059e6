"""Verdicts over time: what held stands on the line, and what recurred hangs below it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from agent_recall_dashboard.filters import day, to_date, today
from agent_recall_rules import api as rules_api

VERDICTS = ("heeded", "prevented", "recurred")
_FEWEST_DAYS, _MOST_SLOTS = 28, 48


class Column(NamedTuple):
    slot: int
    label: str
    heeded: int
    prevented: int
    recurred: int


@dataclass(frozen=True)
class Axis:
    """Shared by every timeline of a page. It reaches back to the first verdict, so the marks add up."""

    slots: int
    step: int
    """The days in a slot."""

    @classmethod
    def covering(cls, days: Sequence[rules_api.VerdictDay]) -> "Axis":
        span = max(_age(days[0].date) + 1 if days else 0, _FEWEST_DAYS)
        step = ceil(span / _MOST_SLOTS)
        return cls(ceil(span / step), step)

    def slot_of(self, stamp: str) -> int:
        return max(self.slots - 1 - _age(stamp) // self.step, 0)

    def start_of(self, slot: int) -> date:
        return today() - timedelta((self.slots - slot) * self.step - 1)

    def columns(self, days: Iterable[rules_api.VerdictDay]) -> list[Column]:
        slots: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for each in days:
            slots[self.slot_of(each.date)].update({name: getattr(each, name) for name in VERDICTS})
        return [
            Column(slot, self._label(slot, counts), *(counts[name] for name in VERDICTS))
            for slot, counts in slots.items()
        ]

    def _label(self, slot: int, counts: Counter[str]) -> str:
        start = self.start_of(slot)
        days = dict.fromkeys([day(start), day(start + timedelta(self.step - 1))])
        return f"{' to '.join(days)}: {', '.join(f'{n} {name}' for name, n in counts.items() if n)}"


def _age(stamp: str) -> int:
    """In days. Another machine's clock may be ahead of ours."""
    return max((today() - (to_date(stamp) or today())).days, 0)
