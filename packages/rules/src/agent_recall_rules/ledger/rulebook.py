"""Loads rules and their counts, and chooses those that matter most."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from agent_recall_core import clock
from agent_recall_core.errors import InputError, NotFoundError
from agent_recall_core.store import layout
from agent_recall_core.store.claims import all_slugs
from agent_recall_rules.ledger import snapshot, team_rules
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from agent_recall_core.memory import Memory, Store

TAKEN_BACK = {"prevented": "not_prevented", "recurred": "not_recurred", "overruled": "not_overruled"}
"""Events are never removed. For each type that the user can correct, this has the type that cancels one."""
_NEWEST_ALWAYS_SHOWN = 3


def load(store: Store, project: str) -> list[Rule]:
    """A project's rules and the global ones, of every status, oldest first."""
    return current_snapshot(store, project).rules()


def current_snapshot(store: Store, project: str) -> snapshot.Snapshot:
    """Parses only the files that have changed since the last one."""
    present, known = snapshot.stamps(store.storage.scan, project), snapshot.read(store.root, project)
    if known and known.is_current(present):
        return known
    from agent_recall_rules.ledger import rulefile

    earlier, stamps = ({rule.path: rule for rule in known.rules()}, known.stamps) if known else ({}, {})
    rules = []
    for path, stamp in present.items():
        if stamps.get(path) == stamp:
            rules.append(earlier[path])
        elif layout.is_record(path) and (record := store.storage.read(path)):
            rules.append(rulefile.parse(record, store, earlier=earlier.get(path)))
    fresh = snapshot.Snapshot.of(_oldest_first(rules), present, known)
    if os.path.isdir(store.root):
        snapshot.write(store.root, project, fresh)
    return fresh


def _oldest_first(rules: list[Rule]) -> list[Rule]:
    """A rule that is dated in the future must not stay the newest."""
    yesterday = clock.now(-1)  # Asking the clock for every rule would cost a hook too much.
    ahead = {rule.path for rule in rules if rule.created > yesterday and clock.is_future(rule.created)}
    return sorted(rules, key=lambda rule: ("" if rule.path in ahead else rule.created, rule.path))


def load_all(store: Store) -> list[Rule]:
    """The rules of every project."""
    slugs = [layout.GLOBAL, *all_slugs(store.root)]
    return [rule for slug in slugs for rule in load(store, slug) if rule.project == slug]


def in_scope(memory: Memory, all_projects: bool = False) -> list[Rule]:
    """With the rules of this checkout's team, as far as they are trusted."""
    personal = load_all(memory.store) if all_projects else load(memory.store, memory.project)
    return team_rules.merged_with(personal, memory.store.root, memory.project, memory.place.top)


def find(memory: Memory, rule_id: str) -> Rule:
    """The rule with this id or unique prefix, in whichever project: an undo must work from any folder."""
    wanted = str(rule_id).strip()
    starting: list[Rule] = []
    for all_projects in (False, True):
        rules = in_scope(memory, all_projects)
        if exact := [rule for rule in rules if rule.id == wanted]:
            return exact[0]
        starting = starting or [rule for rule in rules if len(wanted) > 1 and rule.id.startswith(wanted)]
    if len(starting) > 1:
        some = ", ".join(rule.id for rule in starting[:5])
        raise InputError(
            f"{len(starting)} rules have an id that starts with {wanted!r}: {some}. Give more of it."
        )
    if not starting:
        raise NotFoundError(f"No rule has the id {rule_id!r}. See `agent-recall corrections list --all`.")
    return starting[0]


def counts(store: Store, rules: Sequence[Rule]) -> dict[str, Counter[str]]:
    """Each rule's events by type, as far as they stand."""
    store.index.refresh_counts()
    logged = store.index.counts(rule.id for rule in rules)
    for rule in rules:
        logged[rule.id] = net(logged[rule.id])
        logged[rule.id].update(rule.carried)
    return logged


def net(events: Counter[str]) -> Counter[str]:
    """The counts by type that stand. A stop that the user overruled prevented nothing."""
    standing = events.copy()
    for name, opposite in TAKEN_BACK.items():
        standing[name] = max(events[name] - events[opposite], 0)
    standing["prevented"] = max(standing["prevented"] - standing["overruled"], 0)
    return standing


def by_importance(rules: Sequence[Rule], counted: Mapping[str, Counter[str]]) -> list[Rule]:
    """The pinned and the newest few; then those that nothing enforces, the absolute, and the most broken."""

    def weight(rule: Rule) -> tuple[bool, bool, int]:
        events = counted[rule.id]
        trouble = events["recurred"] + events["prevented"] + events["confirmed"]
        return not rule.is_enforced, rule.severity == "p0", trouble

    pinned = [rule for rule in reversed(rules) if rule.is_pinned]
    others = [rule for rule in reversed(rules) if not rule.is_pinned]
    newest, older = others[:_NEWEST_ALWAYS_SHOWN], others[_NEWEST_ALWAYS_SHOWN:]
    return [*pinned, *newest, *sorted(older, key=weight, reverse=True)]
