"""`stats`: are the rules holding?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.memory import Memory, Store
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.rates import VERDICTS, Occasion, Rate, occasions
from agent_recall_rules.operations.reflect import ErrorClass, error_classes
from agent_recall_rules.operations.results import Correction, row_of


@dataclass(frozen=True)
class Tally:
    shown: int
    heeded: int
    prevented: int
    recurred: int
    false_stops: int
    """Stops that the user overruled. They do not count as prevented."""
    unknown: int
    """Sessions in which the rule was shown and nothing proves either outcome."""
    heed_rate: Rate
    """Of the sessions with a verdict, those in which the agent complied by itself."""
    hold_rate: Rate
    """Of the same sessions, those in which no violation got through."""
    precision: Rate
    """Of the sessions in which it was shown, those in which it was heeded. Low if it seldom applies."""


@dataclass(frozen=True)
class RuleStats(Tally):
    id: str
    rule: str
    status: str
    project: str


@dataclass(frozen=True)
class Stats(Result):
    overall: Tally
    verdict_coverage: Rate
    """Of the rules that were shown, those with any verdict."""
    rules: list[RuleStats]
    classes: list[ErrorClass]
    """Over all projects."""
    phantoms: int
    undone_captures: int
    """Rules that bound without the user's yes, and that the user then took back."""
    active: int
    unchecked: int
    """The active rules that no guard checks. No rate can see whether they hold."""

    def card(self) -> str:
        stops = self.overall.prevented + self.overall.false_stops
        lines = [f"{count(len(self.rules), 'rule')}: {_counts(self.overall)}"]
        lines += rows(
            ("Heeded unaided", self.overall.heed_rate),
            ("Held", self.overall.hold_rate),
            ("False stops", f"{self.overall.false_stops} of {count(stops, 'stop')}"),
            ("Undone captures", str(self.undone_captures)),
            ("Unchecked", f"{self.unchecked} of {count(self.active, 'active rule')}, which no rate can see"),
            ("Precision", self.overall.precision),
            ("Verdict coverage", self.verdict_coverage),
            ("Phantoms", str(self.phantoms)),
        )
        lines.append("  Rates count sessions, with 95% intervals.")
        for rule in self.rules:
            lines += ["", f"[{rule.id}] {one_line(rule.rule, 100)}"]
            lines.append(f"  {_counts(rule)}; heeded unaided: {rule.heed_rate}")
        if self.classes:
            lines += ["", "Error classes, over all projects"]
            lines += [f"  {group.summary()}" for group in self.classes]
        return "\n".join(lines)


@dataclass(frozen=True)
class VerdictDay:
    """How many occasions began on a day, by their verdict."""

    date: str
    heeded: int
    prevented: int
    recurred: int


@dataclass(frozen=True)
class Verdicts(Tally):
    days: list[VerdictDay]
    """The days that have a verdict, oldest first."""


class TrackedRule(NamedTuple):
    correction: Correction
    verdicts: Verdicts


class TrackRecord(NamedTuple):
    overall: Verdicts
    rules: list[TrackedRule]
    """Of every status, newest first."""


def stats(memory: Memory, *, all_projects: bool = False) -> Stats:
    """Count how each rule fared, from evidence alone: shown, heeded, prevented, recurred and unknown."""
    rules = rulebook.in_scope(memory, all_projects)
    evidence = _Evidence(memory.store, rules)
    per_rule = []
    for rule in rules:
        tally = evidence.tally([rule])
        if rule.status == "active" or tally.hold_rate.n or tally.unknown or tally.false_stops:
            per_rule.append(
                RuleStats(**vars(tally), id=rule.id, rule=rule.text, status=rule.status, project=rule.project)
            )
    shown = [rule for rule in per_rule if rule.shown]
    active = [rule for rule in rules if rule.status == "active"]
    classes = error_classes(memory.store)
    return Stats(
        overall=evidence.tally(rules),
        verdict_coverage=Rate.of(sum(bool(rule.heed_rate.n) for rule in shown), len(shown)),
        rules=sorted(per_rule, key=lambda rule: (-rule.recurred, -rule.prevented)),
        classes=classes,
        phantoms=sum(group.phantoms for group in classes),
        undone_captures=sum(evidence.counts[rule.id]["undone"] > 0 for rule in rules),
        active=len(active),
        unchecked=sum(rule.guard is None or rule.guard.action == "remind" for rule in active),
    )


def track_record(memory: Memory, *, all_projects: bool = False) -> TrackRecord:
    """List the rules with what `stats` counts for each, and with its verdicts day by day."""
    rules = sorted(rulebook.in_scope(memory, all_projects), key=lambda rule: rule.created, reverse=True)
    evidence = _Evidence(memory.store, rules)
    tracked = [
        TrackedRule(row_of(memory, rule, evidence.counts[rule.id]), evidence.by_day([rule])) for rule in rules
    ]
    return TrackRecord(evidence.by_day(rules), tracked)


class _Evidence:
    """A rule that has ended counts like any other, since retracting must not improve the rates."""

    def __init__(self, store: Store, rules: Sequence[Rule]) -> None:
        self.counts = rulebook.counts(store, rules)
        self._occasions: dict[str, list[Occasion]] = {
            rule.id: [] for rule in rules if rule.status != "candidate"
        }
        for occasion in occasions(store.index.events(self._occasions)):
            self._occasions[occasion.rule].append(occasion)

    def tally(self, rules: Sequence[Rule]) -> Tally:
        counts: Counter[str] = Counter()
        for rule in rules:
            if rule.status != "candidate":
                counts.update(self.counts[rule.id])
                counts.subtract(rule.carried)  # Imported counts are no evidence of ours.
        found = self._occasions_of(rules)
        outcomes = Counter(each.outcome for each in found)
        judged = len(found) - outcomes["unknown"]
        shown_and_heeded = sum(each.was_shown and each.outcome == "heeded" for each in found)
        return Tally(
            shown=counts["shown"],
            heeded=counts["heeded"],
            prevented=counts["prevented"],
            recurred=counts["recurred"],
            false_stops=counts["overruled"],
            unknown=outcomes["unknown"],
            heed_rate=Rate.of(outcomes["heeded"], judged),
            hold_rate=Rate.of(judged - outcomes["recurred"], judged),
            precision=Rate.of(shown_and_heeded, counts["shown"]),
        )

    def by_day(self, rules: Sequence[Rule]) -> Verdicts:
        found = Counter(
            (clock.local_date_of(each.at) or clock.today(), each.outcome)
            for each in self._occasions_of(rules)
            if each.at
        )
        dates = sorted({date for date, _ in found})
        days = [VerdictDay(date, *(found[date, name] for name in VERDICTS)) for date in dates]
        return Verdicts(**vars(self.tally(rules)), days=days)

    def _occasions_of(self, rules: Sequence[Rule]) -> list[Occasion]:
        return [each for rule in rules for each in self._occasions.get(rule.id, ())]


def _counts(tally: Tally) -> str:
    names = ("shown", "heeded", "prevented", "recurred", "unknown")
    counts = ", ".join(f"{name} {getattr(tally, name)}" for name in names)
    return f"{counts}, false stops {tally.false_stops}" if tally.false_stops else counts
