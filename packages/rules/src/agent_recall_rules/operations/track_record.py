"""`track_record`: the verdicts behind `stats`, day by day. It reads rules and events, and no other memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from agent_recall_core.memory import Memory
from agent_recall_core.operations.scope import local_day
from agent_recall_core.records import Event
from agent_recall_core.results import Result
from agent_recall_core.text.lines import one_line
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.counting import TAKEN_BACK
from agent_recall_rules.ledger.measures import Rate, occasions
from agent_recall_rules.operations.results import Correction, row_of

_VERDICTS = ("heeded", "prevented", "recurred")


@dataclass(frozen=True)
class VerdictDay:
    """One rule in one session has one verdict, its worst, dated by its first."""

    date: str
    heeded: int
    prevented: int
    recurred: int


@dataclass(frozen=True)
class Verdicts:
    heeded: int
    prevented: int
    recurred: int
    heed_rate: Rate
    hold_rate: Rate
    days: list[VerdictDay]
    """The days that have a verdict, oldest first."""


@dataclass(frozen=True)
class TrackedRule:
    correction: Correction
    verdicts: Verdicts


@dataclass(frozen=True)
class TrackRecord(Result):
    overall: Verdicts
    """Rules that have ended stay in it: retracting must not improve the rates."""
    rules: list[TrackedRule]
    """Of every status, newest first."""

    def card(self) -> str:
        lines = (
            f"  [{each.correction.id}] {one_line(each.correction.rule, 80)}: {each.verdicts.hold_rate}"
            for each in self.rules
        )
        return "\n".join([f"Held: {self.overall.hold_rate}", *lines])


def track_record(memory: Memory, *, all_projects: bool = False) -> TrackRecord:
    """List the rules with the sessions in which each was heeded, prevented or recurred, by day."""
    rules = sorted(rulebook.in_scope(memory, all_projects), key=lambda rule: rule.created, reverse=True)
    counts = rulebook.counts(memory.store, rules)
    judged = (rule.id for rule in rules if rule.status != "candidate")
    per_rule: defaultdict[str, dict[str, Counter[str]]] = defaultdict(dict)
    overall = {}
    types = (*_VERDICTS, "overruled", *TAKEN_BACK.values())
    for day, events in _by_day(memory.store.index.events(judged, types)).items():
        overall[day] = Counter[str]()
        for rule_id, outcomes in occasions(events).items():
            per_rule[rule_id][day] = outcomes
            overall[day].update(outcomes)
    return TrackRecord(
        _verdicts(overall),
        [TrackedRule(row_of(memory, rule, counts[rule.id]), _verdicts(per_rule[rule.id])) for rule in rules],
    )


def _by_day(events: Iterable[Event]) -> dict[str, list[Event]]:
    """A session that runs past midnight stays whole, or it would be judged twice."""
    began: dict[tuple[str, str], str] = {}
    days = defaultdict(list)
    for event in events:
        occasion = event.subject, event.session or event.id
        if occasion not in began:
            began[occasion] = local_day(event.at)
        days[began[occasion]].append(event)
    return days


def _verdicts(outcomes: dict[str, Counter[str]]) -> Verdicts:
    days = [VerdictDay(day, *(outcomes[day][name] for name in _VERDICTS)) for day in sorted(outcomes)]
    heeded, prevented, recurred = (sum(getattr(day, name) for day in days) for name in _VERDICTS)
    total = heeded + prevented + recurred
    return Verdicts(
        heeded, prevented, recurred, Rate.of(heeded, total), Rate.of(total - recurred, total), days
    )
