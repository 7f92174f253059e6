"""Two machines each made a rule, and only one of the two can hold. As on one machine, the later does.

The one that holds names the other in its front matter until the user has settled it. Each function expects
its caller to hold the lock.
"""

import os
from collections.abc import Iterator

from agent_recall_core.api import Record, Store
from agent_recall_core.index.passages import record_id
from agent_recall_core.store import layout
from agent_recall_core.store.claims import all_slugs
from agent_recall_layers.sync import conflicts
from agent_recall_rules.ledger import clashes, rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

_REPORTED_BY_AN_AGENT = ("remember", "check")


def settle_rules(store: Store, changed_since: float) -> None:
    """Let the later of two opposite rules hold, if one of them has come or changed since that time."""
    for project in (layout.GLOBAL, *all_slugs(store.root)):
        ended: set[str] = set()
        for later, earlier in _opposed(store, project, changed_since):
            winner, loser = store.storage.read(later.path), store.storage.read(earlier.path)
            # If it already lists the other, the user has made that active again.
            is_new = winner and earlier.id not in winner.items("supersedes")
            if winner and loser and is_new and ended.isdisjoint((later.id, earlier.id)):
                _replace(store, _with_replaced(winner, loser), loser)
                ended.add(earlier.id)


def settle_mutual(store: Store) -> None:
    """Restore one of two records that supersede each other, since otherwise neither would hold."""
    for later, earlier in superseding_each_other(store):
        # The later gives way only where the user has said so.
        is_reversed = record_id(earlier) in later.items(conflicts.SETTLED)
        store.save(_restored(earlier) if is_reversed else _with_replaced(_restored(later), earlier))


def superseding_each_other(store: Store) -> Iterator[tuple[Record, Record]]:
    """The later and the earlier record of each such pair."""
    entries = sorted(store.index.latest(status="superseded"), key=lambda entry: (entry.created, entry.path))
    older: dict[str, Record] = {}
    for record in store.read_all(entry.path for entry in entries):
        other = older.get(record.field("superseded_by"))
        if other and other.field("superseded_by") == record_id(record):
            yield record, other
        older[record_id(record)] = record


def reverse(store: Store, winner: Record, loser: Record) -> None:
    """Let the one that gave way hold after all."""
    meta = dict(winner.meta)
    for name in meta.keys() & {"supersedes", "overrides"}:
        meta[name] = [each for each in winner.items(name) if each != record_id(loser)]
    _replace(store, _restored(loser), winner._replace(meta=meta))


def _opposed(store: Store, project: str, changed_since: float) -> Iterator[tuple[Rule, Rule]]:
    rules = [rule for rule in in_force(rulebook.load(store, project)) if not rule.problem]
    # An agent's record never ends what the user said.
    rules.sort(key=lambda rule: (rule.source not in _REPORTED_BY_AN_AGENT, rule.created, rule.id))
    changed = {rule.id for rule in rules if _changed_at(store, rule) >= changed_since - 1}
    while rules and changed:
        later = rules.pop()
        on_same_subject = (
            rule
            for rule in rules
            if project in (rule.project, later.project)
            and (rule.id in changed or later.id in changed)
            and not set(rule.keywords).isdisjoint(later.keywords)
        )
        for earlier in clashes.related(on_same_subject, later.text, later.guard, "opposite"):
            yield later, earlier


def _changed_at(store: Store, rule: Rule) -> float:
    location = store.storage.locate(rule.path)
    return os.stat(location).st_ctime if os.path.isfile(location) else 0


def _replace(store: Store, winner: Record, loser: Record) -> None:
    # A project's rule cannot repeal a global one for other projects.
    is_local = layout.project_of(winner.path) and not layout.project_of(loser.path)
    if is_local and layout.kind_of(loser.path) == "correction":
        store.save(_with_listed(winner, "overrides", loser))
        return
    store.save(_with_listed(winner, "supersedes", loser))
    store.save(loser.with_meta(status="superseded", superseded_by=record_id(winner)))


def _with_replaced(winner: Record, loser: Record) -> Record:
    return _with_listed(winner, conflicts.REPLACED, loser)


def _with_listed(record: Record, name: str, other: Record) -> Record:
    return record.with_meta(**{name: list(dict.fromkeys([*record.items(name), record_id(other)]))})


def _restored(record: Record) -> Record:
    meta = {name: value for name, value in record.meta.items() if name != "superseded_by"}
    return record._replace(meta={**meta, "status": "active"})
