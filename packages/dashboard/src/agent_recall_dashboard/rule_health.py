"""For the first page: which rules need a look, and how much can be said."""

from dataclasses import dataclass
from datetime import timedelta

from agent_recall_dashboard.charts.timeline import Axis
from agent_recall_dashboard.filters import today
from agent_recall_rules import api as rules_api

# Even 9 of 9 is compatible with a rule that fails 3 times in 10.
_ENOUGH_VERDICTS = 10
_RECURRENCES, _LATELY = 2, timedelta(30)


@dataclass(frozen=True)
class Relapse:
    rule: rules_api.Correction
    times: int
    last: str


@dataclass(frozen=True)
class RuleHealth:
    overall: rules_api.Verdicts
    active: list[rules_api.TrackedRule]
    """Those that were broken most come first, and those without evidence last."""
    ended: list[rules_api.TrackedRule]
    relapses: list[Relapse]
    axis: Axis


def is_solid(rate: rules_api.Rate) -> bool:
    """Whether there is enough evidence to show a percentage."""
    return rate.n >= _ENOUGH_VERDICTS


def assess(record: rules_api.TrackRecord) -> RuleHealth:
    active = [rule for rule in record.rules if rule.correction.status == "active"]
    active.sort(key=lambda rule: (_recurrences(rule), rule.verdicts.hold_rate.n), reverse=True)
    return RuleHealth(
        overall=record.overall,
        active=active,
        ended=[
            rule for rule in record.rules if rule.correction.status in ("retracted", "superseded", "muted")
        ],
        relapses=list(filter(None, map(_relapse, active))),
        axis=Axis.covering(record.overall.days),
    )


def _recurrences(rule: rules_api.TrackedRule) -> int:
    """In how many sessions it recurred."""
    return sum(day.recurred for day in rule.verdicts.days)


def _relapse(rule: rules_api.TrackedRule) -> Relapse | None:
    """A rule keeps coming back if it recurred in several sessions, one of them lately."""
    last = max((day.date for day in rule.verdicts.days if day.recurred), default="")
    if _recurrences(rule) < _RECURRENCES or last < (today() - _LATELY).isoformat():
        return None
    return Relapse(rule.correction, _recurrences(rule), last)
