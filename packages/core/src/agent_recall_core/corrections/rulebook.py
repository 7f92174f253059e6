"""Loads rules, and chooses those that matter most."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from agent_recall_core import clock
from agent_recall_core.corrections import snapshot
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.errors import NotFoundError
from agent_recall_core.store import layout, projects

if TYPE_CHECKING:
    from agent_recall_core.memory import Memory, Store

_NEWEST_ALWAYS_SHOWN = 3


def load(store: Store, project: str) -> list[Rule]:
    """A project's rules and the global ones, of every status, oldest first. Parses only changed files."""
    present = snapshot.stamps(store.storage.scan, project)
    known = snapshot.read(store.root, project)
    if known is None or not snapshot.is_current(known, present):
        from agent_recall_core.corrections import rulefile

        known = {path: held for path, held in (known or {}).items() if present.get(path) == held[0]}
        for path in present.keys() - known.keys():
            if record := store.storage.read(path):
                known[path] = (present[path], rulefile.parse(record, store))
        known = dict(sorted(known.items(), key=lambda item: _age_order(item[1][1])))
        if os.path.isdir(store.root):
            snapshot.write(store.root, project, known)
    return [rule for _, rule in known.values()]


def _age_order(rule: Rule) -> tuple[str, str]:
    """A rule that is dated in the future must not stay the newest."""
    return "" if clock.is_future(rule.created) else rule.created, rule.path


def load_all(store: Store) -> list[Rule]:
    """The rules of every project."""
    slugs = [layout.GLOBAL, *projects.all_slugs(store.root)]
    return [rule for slug in slugs for rule in load(store, slug) if rule.project == slug]


def in_scope(memory: Memory, all_projects: bool) -> list[Rule]:
    return load_all(memory.store) if all_projects else load(memory.store, memory.project)


def find(memory: Memory, rule_id: str) -> Rule:
    """The rule with this id, in whichever project: an undo command must work from any folder."""
    for all_projects in (False, True):
        for rule in in_scope(memory, all_projects):
            if rule.id == rule_id.strip():
                return rule
    raise NotFoundError(f"No rule has the id {rule_id!r}. See `agent-recall corrections list --all`.")


def counts(store: Store, rules: Sequence[Rule]) -> dict[str, Counter[str]]:
    """Each rule's events by type."""
    store.index.refresh_counts()
    logged = store.index.counts(rule.id for rule in rules)
    for rule in rules:
        logged[rule.id].update(rule.carried)
    return logged


def by_importance(rules: Sequence[Rule], counted: Mapping[str, Counter[str]]) -> list[Rule]:
    """The newest few, which nothing may crowd out; then the absolute ones, and those broken most."""

    def weight(rule: Rule) -> tuple[bool, int]:
        events = counted[rule.id]
        return rule.severity == "p0", events["recurred"] + events["prevented"] + events["confirmed"]

    newest = list(reversed(rules))
    return newest[:_NEWEST_ALWAYS_SHOWN] + sorted(newest[_NEWEST_ALWAYS_SHOWN:], key=weight, reverse=True)
