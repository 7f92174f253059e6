"""How strong each insight is, which way it is going, and the patterns that several of them form.

An insight is `stale` after 30 days without a confirmation, `weakening` after 14, `growing` with three in
the last week, and otherwise `stable`. Three insights that share a situation form a compound, whose
confidence is the sum of their confirmations over 8, and at most 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agent_recall_core import clock
from agent_recall_core.api import Event, Record, Store, redact
from agent_recall_core.index.filters import IN_FORCE
from agent_recall_core.index.passages import date_of, record_id, title_of
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords

SEVERITY_WEIGHTS = {"critical": 3, "important": 2, "minor": 1}
PLACES = 20
"""How many insights awareness holds."""
_COMPOUND_FROM = 3
_CERTAIN_AT = 8


@dataclass(frozen=True)
class RankedInsight:
    id: str
    title: str
    evidence: str
    applies_when: list[str]
    skill_tags: list[str]
    severity: str
    confirmations: int
    last_confirmed: str
    trend: str
    """`growing`, `stable`, `weakening` or `stale`."""
    source: str
    projects: list[str]
    """Where it was learned, then where it was confirmed."""
    archived: bool
    path: str
    """Relative to the store's root."""

    @property
    def strength(self) -> tuple[int, int, str, str]:
        last = "" if clock.is_future(self.last_confirmed) else self.last_confirmed
        return self.confirmations, SEVERITY_WEIGHTS[self.severity], last, self.path


@dataclass(frozen=True)
class Compound:
    """Several insights that apply in one situation."""

    id: str
    situation: str
    source_insights: list[str]
    confirmations: int
    confidence: float


def of(store: Store, paths: Iterable[str]) -> list[RankedInsight]:
    """The insights in these files, strongest first."""
    records = list(store.read_all(dict.fromkeys(paths)))
    renames = store.index.events_of_type("renamed", subject_prefix="project:")
    confirmed = defaultdict(list)
    for event in store.index.events(map(record_id, records), ["confirmed"]):
        confirmed[event.subject].append(_under_present_name(event, renames))
    found = (_ranked(record, confirmed[record_id(record)]) for record in records)
    return sorted(found, key=lambda insight: insight.strength, reverse=True)


def current(store: Store, limit: int = 2 * PLACES) -> list[RankedInsight]:
    """The insights that are not archived. Dropped-in files and merged stores can make them exceed PLACES."""
    entries = store.index.most_confirmed(limit, kind="insight", status=IN_FORCE)
    return of(store, (entry.path for entry in entries))


def archived(store: Store, limit: int) -> list[RankedInsight]:
    """The most confirmed of the archived insights."""
    entries = store.index.most_confirmed(limit, kind="insight", status="archived")
    return of(store, (entry.path for entry in entries))


def contenders(store: Store, returning_at: int = 3) -> list[RankedInsight]:
    """All that compete for a place, strongest first. An archived one needs `returning_at` confirmations."""
    returning = [each for each in archived(store, -1) if each.confirmations >= returning_at]
    return sorted([*current(store, -1), *returning], key=lambda each: each.strength, reverse=True)


def compounds(ranked: Sequence[RankedInsight]) -> list[Compound]:
    """The situations that at least three insights share, the best confirmed first."""
    names: dict[str, str] = {}
    members: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for insight in ranked:
        for situation in insight.applies_when:
            if key := "-".join(keywords(situation)):
                names.setdefault(key, situation)
                members[key][insight.id] = insight.confirmations
    found = []
    for key, group in members.items():
        if len(group) >= _COMPOUND_FROM:
            total = sum(group.values())
            confidence = min(1.0, total / _CERTAIN_AT)
            found.append(Compound(f"compound-{key}", names[key], list(group), total, confidence))
    return sorted(found, key=lambda compound: -compound.confirmations)


def _ranked(record: Record, confirmed: Sequence[Event]) -> RankedInsight:
    times = sorted([record.field("created") or date_of(record), *(event.at for event in confirmed)])
    past = [time for time in times if not clock.is_future(time)] or times[:1]
    title, severity = title_of(record), record.field("severity").lower()
    evidence = record.body.lstrip("# ").removeprefix(title)[:5000].strip().replace("\n\n", " | ")
    projects = [record.field("project"), *(event.project for event in confirmed)]
    return RankedInsight(
        id=record_id(record),
        title=one_line(redact(title)),
        evidence=one_line(redact(evidence), 600),
        applies_when=[redact(situation) for situation in record.items("applies_when")],
        skill_tags=[redact(tag) for tag in record.items("tags")],
        severity=severity if severity in SEVERITY_WEIGHTS else "important",
        confirmations=len(times),
        last_confirmed=past[-1],
        trend=_trend(past),
        source=redact(record.field("source")),
        projects=list(dict.fromkeys(filter(None, projects))),
        archived=record.field("status").lower() == "archived",
        path=record.path,
    )


def _under_present_name(event: Event, renames: Sequence[Event]) -> Event:
    """Events are never rewritten, and a renamed project must not count as two."""
    for rename in renames:
        if rename.at >= event.at and rename.subject == f"project:{event.project}":
            event = event._replace(project=rename.project)
    return event


def _trend(times: Sequence[str]) -> str:
    if times[-1] < clock.now(-30):
        return "stale"
    if times[-1] < clock.now(-14):
        return "weakening"
    return "growing" if len(times) >= 3 and times[-3] >= clock.now(-7) else "stable"
