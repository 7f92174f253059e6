"""A duplicate is marked as superseded. Its file stays, and its words lead recall to the one that is kept.

Two rules are folded only if they have the same words, or say the same and have the same guard. Insights are
folded if one title only adds words to the other, and other memories if they have the same text and place.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from agent_recall_core.api import Record, Store
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import kind_of, record_id, title_of
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_layers.awareness import insights
from agent_recall_layers.dream import graduation, same_rules
from agent_recall_layers.dream.findings import Finding, is_ours, is_unchanged, quoted, where
from agent_recall_layers.dream.similar_texts import SimilarTexts
from agent_recall_rules.comparison import wording
from agent_recall_rules.ledger import instruction_files, rulebook
from agent_recall_rules.ledger.rule import Rule, overridden_ids

Pair = tuple[Record, Record]
"""The one that stays, and its duplicate."""
# A duplicate rule may differ in these fields. Any other must not be lost.
_HISTORY = frozenset({"id", "created", "reviewed", "status", "failure_class", "source", "said", "session"})
_COMPARED_BY_MEANING = frozenset({"severity", "guard", "compiled", "overrides"})


def plan(store: Store) -> Iterator[Finding]:
    yield from list(_rules(store))
    for keeper, duplicate in [*_insights(store), *_notes(store)]:
        yield _finding_for(store, keeper, duplicate)


def _finding_for(store: Store, keeper: Record, duplicate: Record) -> Finding:
    noun, project = kind_of(duplicate).replace("_", " "), layout.project_of(duplicate.path)
    text = f"Folded a duplicate {noun} {where(project)}: {quoted(title_of(keeper))}"
    ids = [record_id(keeper), record_id(duplicate)]
    return Finding("crystallized", text, ids, partial(_supersede, store, keeper, duplicate))


def _rules(store: Store) -> Iterator[Finding]:
    """Fold a rule only if the keeper asks for all that it does. Otherwise report the pair."""
    active = [rule for rule in rulebook.load_all(store) if rule.status == "active" and not rule.problem]
    overridden = overridden_ids(active)
    for _, of_project in groupby(active, key=lambda rule: rule.project):
        for group in same_rules.grouped(of_project):
            first, *rest = group.rules
            for rule in rest:
                keeper, duplicate = store.storage.read(first.path), store.storage.read(rule.path)
                if not (keeper and duplicate and is_ours(duplicate)) or rule.id == first.id:
                    continue
                is_covered = _adds_nothing(rule, first) and _has_fields_of(keeper, duplicate)
                if is_covered and first.id not in overridden:
                    yield _finding_for(store, keeper, duplicate)
                else:
                    text = (
                        f"{quoted(first.text)} and {quoted(rule.text)} seem to say the same "
                        f"{where(rule.project)}. To end the later: agent-recall corrections retract {rule.id}"
                    )
                    yield Finding("crystallized", text, [first.id, rule.id])


def _adds_nothing(rule: Rule, keeper: Rule) -> bool:
    """Other words count as the same only where one guard bears that out."""
    if _words(rule.text).casefold() == _words(keeper.text).casefold():
        is_covered = rule.guard in (None, keeper.guard)
    else:
        is_covered = rule.guard is not None and rule.guard == keeper.guard
    return (
        is_covered
        and rule.severity >= keeper.severity
        and set(rule.overrides) <= set(keeper.overrides)
        and (rule.is_agents_record or not keeper.is_agents_record)
    )


def _has_fields_of(keeper: Record, duplicate: Record) -> bool:
    names = duplicate.meta.keys() - _HISTORY - _COMPARED_BY_MEANING
    return all(keeper.meta.get(name) == duplicate.meta[name] for name in names)


def _insights(store: Store) -> Iterator[Pair]:
    """The oldest stays, archived or not, so that two machines choose the same one."""
    entries = store.index.latest(kind="insight", status=Not("superseded"))
    entries.sort(key=lambda entry: (entry.created, entry.id))
    ours = filter(is_ours, store.read_all(entry.path for entry in entries))
    records = [record for record in ours if record.field("source") != graduation.SOURCE]
    titles = [title_of(record) for record in records]
    gists = [wording.gist(title) or {title.casefold()} for title in titles]

    def are_duplicates(old: int, new: int) -> bool:
        # One title may add words to the other. Where each has its own, they may be about two things.
        is_close = gists[old] <= gists[new] or gists[new] <= gists[old]
        is_another = record_id(records[old]) != record_id(records[new])
        return is_close and is_another and insights.is_same(titles[old], titles[new])

    keepers = set()
    for place, near in enumerate(SimilarTexts(gists).of_each()):
        keeper = next((other for other in near if other in keepers and are_duplicates(other, place)), None)
        if keeper is None:
            keepers.add(place)
        else:
            yield records[keeper], records[place]


def _notes(store: Store) -> Iterator[Pair]:
    """Pairs of notes with the same text. The newest stays, since it may have restored an old decision."""
    by_title = defaultdict(list)
    for entry in store.index.latest(kind=("note", "decision", "bug_fix"), status=""):
        by_title[entry.project, entry.room, entry.kind, _words(entry.title)].append(entry.path)
    for paths in by_title.values():
        keepers: dict[tuple[str, str], Record] = {}
        for record in filter(is_ours, store.read_all(paths)) if len(paths) > 1 else ():
            keeper = keepers.setdefault((record.field("topic"), _words(record.body)), record)
            if record.body and record_id(keeper) != record_id(record):
                yield keeper, record


def _words(text: str) -> str:
    return " ".join(wikilinks.as_typed(text).split()).rstrip(".。")


def _supersede(store: Store, planned: Record, duplicate: Record) -> bool:
    kind = kind_of(duplicate)
    with store.storage.lock():
        keeper = store.storage.read(planned.path)  # It may have taken in another duplicate since.
        if not (keeper and keeper.body.startswith(planned.body) and is_unchanged(store, duplicate)):
            return False
        if keeper.field("status") != planned.field("status"):
            return False
        if kind == "insight":
            insights.fold(store, keeper, duplicate)
            return True
        if kind == "correction":
            insights.carry_confirmations(store, keeper, duplicate)
        store.save(duplicate.with_meta(status="superseded", superseded_by=record_id(keeper)))
        if kind == "correction":
            instruction_files.refresh(store)
    return True
