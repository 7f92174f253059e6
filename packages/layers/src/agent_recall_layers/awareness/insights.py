"""Insights: lessons that hold across projects, one file each. Similar ones merge, and the rest compete.

An insight that is added or confirmed always gets a place in awareness. The weakest of the others is then
archived: the one with the fewest confirmations, then the lowest severity, then the oldest last
confirmation. A file without an `id` competes too, but is never merged into or rewritten.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import Event, ForgetPlan, InputError, Memory, Query, Record, Store
from agent_recall_core.index.passages import kind_of, record_id, title_of, was_superseded_by
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_core.text.tokens import keywords, overlap, terms
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.strength import RankedInsight
from agent_recall_layers.forgetting.shortening import shorten
from agent_recall_layers.search.similarity import longest, similar
from agent_recall_rules.comparison.compare import compare
from agent_recall_rules.comparison.wording import CLOSE, closeness
from agent_recall_rules.forgetting.wordings import lines_of

SEVERITIES = tuple(strength.SEVERITY_WEIGHTS)
_CLOSE_TITLE, _SAME_EVIDENCE = 0.5, 0.3


@dataclass(frozen=True)
class Insight:
    title: str
    evidence: str = ""
    applies_when: Sequence[str] = ()
    severity: str = "important"
    source: str = ""
    source_project: str = ""
    """Where it was learned, if not in the project that saves it."""


def parse_all(given: object) -> list[Insight]:
    """A list of insights, for which a single one may stand."""
    if isinstance(given, list | tuple):
        return [_parse(each) for each in given]
    return [_parse(given)] if given else []


def _parse(given: object) -> Insight:
    fields = {"title": given} if isinstance(given, str) else given
    fields = vars(fields) if isinstance(fields, Insight) else fields
    if not isinstance(fields, Mapping):
        raise InputError(
            "An insight is a text, or an object with title, evidence, applies_when and severity."
        )
    if not isinstance(situations := fields.get("applies_when"), Sequence | None):
        raise InputError('An insight\'s applies_when is a list of texts, such as ["deploy", "database"].')
    return Insight(
        arguments.text("insight's title", fields.get("title")),
        arguments.text("insight's evidence", fields.get("evidence"), required=False),
        arguments.texts("applies_when", situations),
        arguments.choice("insight's severity", fields.get("severity") or "important", SEVERITIES),
        arguments.text("insight's source", fields.get("source"), required=False, limit=200),
        arguments.text("insight's source_project", fields.get("source_project"), required=False, limit=200),
    )


def add(memory: Memory, insight: Insight) -> tuple[Record, bool]:
    """Save an insight, or confirm the one that says the same. Returns the record and whether it is new.

    Either way it gets a place in awareness, for which the weakest of the others may be archived.
    """
    store = memory.store
    with memory.writing():
        store.index.ensure_built()
        project = insight.source_project or memory.project
        known = next(_duplicates(store, insight.title, insight.evidence), None)
        if known:
            texts = (insight.title, insight.evidence)
            record = store.save(
                _with_more(known, texts, insight.applies_when, insight.severity).with_meta(status="active")
            )
            store.log([Event.of("confirmed", record_id(record), project)])
        else:
            record = _create(store, insight, project)
        store.index.refresh_counts()
        others = [ranked for ranked in strength.current(store) if ranked.path != record.path]
        for ranked in others[strength.PLACES - 1 :]:
            set_status(store, ranked.path, "archived")
        page.rewrite(store)
    return record, known is None


def is_same(title: str, other: str, evidence: str = "", other_evidence: str = "") -> bool:
    """Whether two insights say the same thing. With like evidence, their titles may differ more."""
    if title.casefold().split() == other.casefold().split():
        return True
    shared_evidence = overlap(keywords(evidence[:2000]), keywords(other_evidence[:2000]))
    close_above = _CLOSE_TITLE if shared_evidence > _SAME_EVIDENCE else CLOSE
    if closeness(title, other) <= close_above:
        return False
    return compare(title, other, close_above=close_above).relation == "reworded"


def merge_duplicates(store: Store, insights: Sequence[RankedInsight]) -> list[RankedInsight]:
    """Fold the duplicates that imports and other machines bring, and return them. Hold the lock."""
    folded: dict[str, RankedInsight] = {}
    for insight in insights:
        # The oldest stays: two machines must choose alike, or each supersedes the one that the other keeps.
        same = _duplicates(store, insight.title, insight.evidence) if insight.path not in folded else ()
        paths = [
            each.path
            for each in sorted(same, key=lambda each: (each.field("created") or "9", record_id(each)))
        ]
        if insight.path not in paths:
            continue
        keeper, *others = sorted(strength.of(store, paths), key=lambda each: paths.index(each.path))
        for other in others:
            # Two insights that resemble a third may still contradict each other.
            if other.id != keeper.id and is_same(other.title, keeper.title, other.evidence, keeper.evidence):
                fold(store, *store.read_all([keeper.path, other.path]))
                folded[other.path] = other
    return list(folded.values())


def fold(store: Store, keeper: Record, duplicate: Record) -> None:
    """Supersede a duplicate. The keeper gets whatever only the duplicate says. Hold the lock."""
    paragraphs, situations = duplicate.body.split("\n\n"), duplicate.items("applies_when")
    joined = _with_more(keeper, paragraphs, situations, duplicate.field("severity"))
    store.save(joined if duplicate.field("status") == "archived" else joined.with_meta(status="active"))
    carry_confirmations(store, keeper, duplicate)
    store.save(duplicate.with_meta(status="superseded", superseded_by=record_id(keeper)))


def carry_confirmations(store: Store, keeper: Record, duplicate: Record) -> None:
    """Count each time that a duplicate insight or rule was said as a confirmation of the keeper."""
    old, project = record_id(duplicate), layout.project_of(duplicate.path) or duplicate.field("project")
    occasions = (f"{old}:{number}" for number in range(1 + store.index.counts([old])[old]["confirmed"]))
    store.log([Event.of("confirmed", record_id(keeper), project, occasion=each) for each in occasions])
    store.index.refresh_counts()


def set_status(store: Store, path: str, status: str) -> bool:
    """Set an insight's status. A file without an id is a person's own: it is left, and gives False."""
    record = store.storage.read(path)
    return bool(record and record.field("id") and store.save(record.with_meta(status=status)))


def plan_forget(plan: ForgetPlan) -> None:
    """An insight goes with the rule that it was made from, and with the insight that it was folded into."""

    def is_copy(other: Record, _original: Record, ids: set[str]) -> bool:
        is_from_it = other.field("rule_id") in ids or was_superseded_by(other, ids)
        return is_from_it and kind_of(other) == "insight"

    plan.add_copies(is_copy)
    keeper_id = plan.record.field("superseded_by")
    for keeper in plan.staying():
        if record_id(keeper) == keeper_id and kind_of(keeper) == "insight" and not keeper.problem:
            title, gap, rest = keeper.body.partition("\n")
            shorten(plan, keeper, title + gap + lines_of(plan).drop_lines_from(rest))


def _duplicates(store: Store, title: str, evidence: str) -> Iterator[Record]:
    """The saved insights that say the same, archived or not, the closest first."""
    wanted = keywords(title[:500]) or terms(title[:500])
    for passage in similar(store.index, longest(wanted, 8), Query(title, kinds=["insight"], limit=10)):
        record = store.storage.read(passage.path)
        if record and record.field("id"):
            other = title_of(record)
            if is_same(one_line(title), other, evidence, record.body.removeprefix(other)):
                yield record


def _create(store: Store, insight: Insight, project: str) -> Record:
    title = one_line(insight.title)
    # The fields that change stand apart from each other and from the text, so git merges each by itself.
    meta = {
        "applies_when": list(insight.applies_when),
        "title": title,
        "severity": insight.severity,
        "project": project,
        "status": "active",
        **({"source": insight.source} if insight.source else {}),
    }
    return store.create(layout.INSIGHTS, slug(title), f"{insight.title}\n\n{insight.evidence}".strip(), meta)


def _with_more(record: Record, texts: Sequence[str], situations: Sequence[str], severity: str) -> Record:
    """The record with the texts and situations that it lacks, so that a merge loses nothing."""
    added = [text for text in texts if text.casefold() not in record.body.casefold()]
    longer = record._replace(body="\n\n".join([record.body, *added]))
    longer = longer.with_meta(applies_when=list(dict.fromkeys([*record.items("applies_when"), *situations])))
    # The default is no judgement, so only `critical` overrides what was said before.
    is_overridden = severity == "critical" or (severity and not record.field("severity"))
    return longer.with_meta(severity=severity) if is_overridden else longer
