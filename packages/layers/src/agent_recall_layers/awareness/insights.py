"""Insights: lessons that hold across projects, one file each. Similar ones merge, and the rest compete.

An insight that is added or confirmed always gets a place in awareness. The weakest of the others is then
archived: the one with the fewest confirmations, then the lowest severity, then the oldest last
confirmation. A file without an `id` competes too, but is never merged into or rewritten.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import kind_of, record_id, title_of
from agent_recall_core.index.similarity import longest
from agent_recall_core.layer.forget_plan import ForgetPlan, was_superseded_by
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_core.text.tokens import keywords, overlap, terms
from agent_recall_core.types.search import Query
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.strength import RankedInsight
from agent_recall_rules.comparison.compare import compare
from agent_recall_rules.comparison.wording import CLOSE, closeness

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
    return [_parse(each) for each in (given if isinstance(given, list | tuple) else [given] if given else [])]


def _parse(given: object) -> Insight:
    fields = (
        {"title": given} if isinstance(given, str) else vars(given) if isinstance(given, Insight) else given
    )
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
            record = store.save(_merged(known, insight))
            store.log([Event.of("confirmed", record_id(record), project)])
        else:
            record = _create(store, insight, project)
        store.index.refresh_counts()
        others = [ranked for ranked in strength.current(store) if ranked.path != record.path]
        for ranked in others[strength.PLACES - 1 :]:
            amend(store, ranked.path, status="archived")
        page.rewrite(store)
    return record, known is None


def is_same(title: str, other: str, evidence: str = "", other_evidence: str = "") -> bool:
    """Whether two insights say the same thing."""
    if title.casefold().split() == other.casefold().split():
        return True
    shared_evidence = overlap(keywords(evidence[:2000]), keywords(other_evidence[:2000]))
    close_above = _CLOSE_TITLE if shared_evidence > _SAME_EVIDENCE else CLOSE
    return closeness(title, other) > close_above and compare(
        title, other, close_above=close_above
    ).relation in ("same", "reworded")


def merge_duplicates(memory: Memory, since: str = "") -> int:
    """Merge the insights dated `since` or later with those that say the same. Returns how many went."""
    store = memory.store
    with store.storage.lock():
        store.index.ensure_built()
        recent = store.index.paths(kind="insight", status=Not("superseded"), since=since)
        if merged := merge_same(store, strength.of(store, recent)):
            page.rewrite(store)
    return len(merged)


def merge_same(store: Store, insights: Sequence[RankedInsight]) -> list[RankedInsight]:
    """Supersede the duplicates that imports and other machines bring. The oldest gets what they hold."""
    merged: dict[str, RankedInsight] = {}
    for insight in insights:
        ages = {
            duplicate.path: (duplicate.field("created") or "9", record_id(duplicate))
            for duplicate in _duplicates(store, insight.title, insight.evidence)
        }
        if insight.path in merged or insight.path not in ages:
            continue
        # Not the strongest: two machines must choose alike, or each supersedes the one that the other keeps.
        keeper, *rest = sorted(strength.of(store, ages), key=lambda ranked: ages[ranked.path])
        # Two insights that resemble a third may still contradict each other.
        for duplicate in rest:
            if duplicate.id != keeper.id and is_same(
                duplicate.title, keeper.title, duplicate.evidence, keeper.evidence
            ):
                project = next(iter(duplicate.projects), "")
                occasions = (f"{duplicate.id}:{number}" for number in range(duplicate.confirmations))
                store.log([Event.of("confirmed", keeper.id, project, occasion=each) for each in occasions])
                _take_words(store, keeper, duplicate)
                amend(store, duplicate.path, status="superseded", superseded_by=keeper.id)
                store.index.refresh_counts()
                merged[duplicate.path] = duplicate
    return list(merged.values())


def _take_words(store: Store, keeper: RankedInsight, duplicate: RankedInsight) -> None:
    kept, gone = store.storage.read(keeper.path), store.storage.read(duplicate.path)
    if kept and gone and kept.field("id"):
        evidence = gone.body.removeprefix(duplicate.title).strip()
        said = Insight(duplicate.title, evidence, duplicate.applies_when, duplicate.severity)
        is_archived = duplicate.archived and kept.field("status") == "archived"
        store.save(_merged(kept, said).with_meta(status="archived" if is_archived else "active"))


def amend(store: Store, path: str, **changes: object) -> bool:
    """Change an insight's front matter. False for a file without an id, which is a person's to edit."""
    record = store.storage.read(path)
    if record is None or not record.field("id"):
        return False
    store.save(record.with_meta(**changes))
    return True


def plan_forget(plan: ForgetPlan) -> None:
    """An insight goes with the rule that it was made from, and with the insight that it was merged into."""
    plan.add_copies(
        lambda other, _, ids: (
            (other.field("rule_id") in ids or was_superseded_by(other, ids)) and kind_of(other) == "insight"
        )
    )
    for keeper in plan.staying():
        if record_id(keeper) == plan.record.field("superseded_by") and kind_of(keeper) == "insight":
            title, gap, merged_in = keeper.body.partition("\n")
            if not keeper.problem:
                plan.shorten(keeper, title + gap + plan.lines().drop_lines_from(merged_in))


def _duplicates(store: Store, title: str, evidence: str) -> Iterator[Record]:
    """The saved insights that say the same, archived or not, the closest first."""
    wanted = keywords(title[:500]) or terms(title[:500])
    for passage in store.index.similar(longest(wanted, 8), Query(title, kinds=["insight"], limit=10)):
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


def _merged(record: Record, insight: Insight) -> Record:
    """The record with the new wording and evidence added, so that a merge loses nothing."""
    additions = [
        text for text in (insight.title, insight.evidence) if text.casefold() not in record.body.casefold()
    ]
    # The default is no judgement, so only `critical` overrides what was said before.
    severity = "critical" if insight.severity == "critical" else record.field("severity") or insight.severity
    return record._replace(body="\n\n".join([record.body, *additions])).with_meta(
        status="active",
        severity=severity,
        applies_when=list(dict.fromkeys([*record.items("applies_when"), *insight.applies_when])),
    )
