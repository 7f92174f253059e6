"""A duplicate is marked as superseded by its twin. Its file stays, and its words lead recall to the twin."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from agent_recall_core.corrections import rulebook, synced
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.dreaming import graduation, twins
from agent_recall_core.dreaming.findings import (
    Finding,
    every_project,
    found,
    is_ours,
    is_unchanged,
    quoted,
    where,
)
from agent_recall_core.index.passages import kind_of, record_id, title_of
from agent_recall_core.layers import insights
from agent_recall_core.layers.palace import wikilinks
from agent_recall_core.memory import Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout
from agent_recall_core.text import polarity

Pair = tuple[Record, Record]
"""The one that stays, and its duplicate."""


def plan(store: Store) -> Iterator[Finding]:
    for keeper, twin in [*_rules(store), *_insights(store), *_notes(store)]:
        noun, project = kind_of(twin).replace("_", " "), layout.project_of(twin.path)
        text = f"Folded a duplicate {noun} {where(project)}: {quoted(title_of(keeper))}"
        yield found(
            "crystallized", text, [record_id(keeper), record_id(twin)], partial(_fold, store, keeper, twin)
        )


def _rules(store: Store) -> Iterator[Pair]:
    for memory in every_project(store):
        loaded = rulebook.load(store, memory.project)
        own = (rule for rule in loaded if rule.project == memory.project and rule.status == "active")
        for first, *rest in twins.grouped(rule for rule in own if not rule.problem):
            for rule in rest:
                keeper, twin = store.storage.read(first.path), store.storage.read(rule.path)
                if keeper and twin and is_ours(twin) and _adds_nothing(rule, first):
                    yield keeper, twin


def _adds_nothing(rule: Rule, keeper: Rule) -> bool:
    return (
        rule.id != keeper.id
        and twins.repeats(rule, keeper)
        and rule.guard in (None, keeper.guard)
        and rule.severity >= keeper.severity
        and set(rule.overrides) <= set(keeper.overrides)
    )


def _insights(store: Store) -> Iterator[Pair]:
    """The oldest stays, archived or not, so that two machines choose the same one."""
    sql = "SELECT path FROM records WHERE kind = 'insight' AND status != 'superseded' ORDER BY created, id"
    keepers: list[tuple[Record, frozenset[str]]] = []
    for record in _ours(store, [path for (path,) in store.index.select(sql)]):
        if record.field("source") == graduation.SOURCE:
            continue
        title = title_of(record)
        gist = frozenset(polarity.gist(title))
        # One title may add words to the other. Where each has its own, they may be about two things.
        close = (keeper for keeper, other in keepers if gist <= other or other <= gist)
        same = (keeper for keeper in close if insights.is_same(title_of(keeper), title))
        if (keeper := next(same, None)) and record_id(keeper) != record_id(record):
            yield keeper, record
        else:
            keepers.append((record, gist))


def _notes(store: Store) -> Iterator[Pair]:
    """Only those with the very same text. The newest stays, since it may have restored an old decision."""
    sql = """
        SELECT project, room, kind, title, path FROM records
        WHERE kind IN ('note', 'decision', 'bug_fix') AND status = '' ORDER BY date DESC, created DESC, id
    """
    namesakes = defaultdict(list)
    for *place, title, path in store.index.select(sql):
        namesakes[*place, _words(title)].append(path)
    for paths in namesakes.values():
        keepers: dict[tuple[str, str], Record] = {}
        for record in _ours(store, paths) if len(paths) > 1 else ():
            keeper = keepers.setdefault((record.field("topic"), _words(record.body)), record)
            if record.body and record_id(keeper) != record_id(record):
                yield keeper, record


def _ours(store: Store, paths: list[str]) -> list[Record]:
    return [record for record in map(store.storage.read, paths) if record and is_ours(record)]


def _words(text: str) -> str:
    return " ".join(wikilinks.as_typed(text).split()).rstrip(".。")


def _fold(store: Store, planned: Record, twin: Record) -> bool:
    kind, keeper_id, twin_id = kind_of(twin), record_id(planned), record_id(twin)
    with store.storage.lock():
        keeper = store.storage.read(planned.path)  # It may have taken in another twin since.
        if not (keeper and keeper.body.startswith(planned.body) and is_unchanged(store, twin)):
            return False
        if keeper.field("status") != planned.field("status"):
            return False
        if kind == "insight":
            store.save(_joined(keeper, twin))
        if kind in ("insight", "correction"):
            project = layout.project_of(twin.path) or twin.field("project")
            times = range(1 + store.index.counts([twin_id])[twin_id]["confirmed"])
            store.log([Event.of("confirmed", keeper_id, project, occasion=f"{twin_id}:{n}") for n in times])
        store.save(twin.with_meta(status="superseded", superseded_by=keeper_id))
        if kind == "correction":
            synced.refresh(store)
    return True


def _joined(keeper: Record, twin: Record) -> Record:
    """The insight with whatever only its twin says."""
    added = [part for part in twin.body.split("\n\n") if part.casefold() not in keeper.body.casefold()]
    situations = list(dict.fromkeys([*keeper.items("applies_when"), *twin.items("applies_when")]))
    joined = keeper._replace(body="\n\n".join([keeper.body, *added])).with_meta(applies_when=situations)
    if twin.field("status") != "archived":
        joined = joined.with_meta(status="active")
    return joined.with_meta(severity="critical") if twin.field("severity") == "critical" else joined
