"""`stats`: are the rules holding?"""

from collections import Counter
from dataclasses import dataclass

from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.measures import Rate, occasions
from agent_recall_rules.operations.reflect import ErrorClass, error_classes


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
            lines += [
                "",
                f"[{rule.id}] {one_line(rule.rule, 100)}",
                f"  {_counts(rule)}; heeded unaided: {rule.heed_rate}",
            ]
        if self.classes:
            lines += [
                "",
                "Error classes, over all projects",
                *(f"  {group.summary()}" for group in self.classes),
            ]
        return "\n".join(lines)


def stats(memory: Memory, *, all_projects: bool = False) -> Stats:
    """Count how each rule fared, from evidence alone: shown, heeded, prevented, recurred and unknown."""
    every_rule = rulebook.in_scope(memory, all_projects)
    counts = rulebook.counts(memory.store, every_rule)
    rules = [rule for rule in every_rule if rule.status != "candidate"]
    active = [rule for rule in rules if rule.status == "active"]
    outcomes = occasions(memory.store.index.events(rule.id for rule in rules))
    # A rule that has ended stays in the totals if it was ever used: retracting must not improve the rates.
    rules = [
        rule for rule in rules if rule.status == "active" or outcomes[rule.id] or counts[rule.id]["overruled"]
    ]
    for rule in rules:  # Imported counts are no evidence of ours.
        counts[rule.id].subtract(rule.carried)
    per_rule = [
        RuleStats(
            **vars(_tally(counts[rule.id], outcomes[rule.id])),
            id=rule.id,
            rule=rule.text,
            status=rule.status,
            project=rule.project,
        )
        for rule in rules
    ]
    shown = [rule for rule in per_rule if rule.shown]
    classes = error_classes(memory.store)
    return Stats(
        overall=_tally(
            sum((counts[rule.id] for rule in rules), Counter()), sum(outcomes.values(), Counter())
        ),
        verdict_coverage=Rate.of(sum(bool(rule.heed_rate.n) for rule in shown), len(shown)),
        rules=sorted(per_rule, key=lambda rule: (-rule.recurred, -rule.prevented)),
        classes=classes,
        phantoms=sum(group.phantoms for group in classes),
        undone_captures=sum(counts[rule.id]["undone"] > 0 for rule in every_rule),
        active=len(active),
        unchecked=sum(rule.guard is None or rule.guard.action == "remind" for rule in active),
    )


def _tally(counts: Counter[str], outcomes: Counter[str]) -> Tally:
    verdicts = outcomes["heeded"] + outcomes["prevented"] + outcomes["recurred"]
    return Tally(
        shown=counts["shown"],
        heeded=counts["heeded"],
        prevented=counts["prevented"],
        recurred=counts["recurred"],
        false_stops=counts["overruled"],
        unknown=outcomes["unknown"],
        heed_rate=Rate.of(outcomes["heeded"], verdicts),
        hold_rate=Rate.of(verdicts - outcomes["recurred"], verdicts),
        precision=Rate.of(outcomes["shown_and_heeded"], counts["shown"]),
    )


def _counts(tally: Tally) -> str:
    names = ("shown", "heeded", "prevented", "recurred", "unknown")
    counts = ", ".join(f"{name} {getattr(tally, name)}" for name in names)
    return f"{counts}, false stops {tally.false_stops}" if tally.false_stops else counts
