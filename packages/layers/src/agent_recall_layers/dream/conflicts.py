"""Rules, decisions and insights in force that cannot both hold. Which one is right is for a person to say."""

import os
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.api import Memory, Query, Store
from agent_recall_core.store import layout
from agent_recall_layers.alignment import contradictions, decisions
from agent_recall_layers.awareness import strength
from agent_recall_layers.dream import reports, similar_texts, state
from agent_recall_layers.dream.findings import HEARTBEAT, Finding, every_project, quoted, where
from agent_recall_rules.comparison.compare import compare
from agent_recall_rules.comparison.wording import CLOSE, closeness
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force


class _Statement(NamedTuple):
    date: str
    id: str
    text: str


def plan(store: Store) -> Iterator[Finding]:
    seen = {frozenset(note.ids) for note in reports.every_note(store) if note.section == "contradictions"}
    since = state.last_finished(store.root)
    for memory in every_project(store):
        for statement, others in _clashes(memory, since):
            yield HEARTBEAT
            for other in others:
                if (ids := frozenset([statement.id, other.id])) not in seen:
                    seen.add(ids)
                    yield _flag(memory.project, *sorted([statement, other]))
    for first, second in combinations(sorted(strength.current(store), key=lambda each: each.id), 2):
        if closeness(first.title, second.title) <= CLOSE:
            continue
        verdict = compare(first.title, second.title, close_above=CLOSE)
        if verdict.relation not in ("same", "reworded", None):
            yield _flag(
                layout.GLOBAL, _Statement("", first.id, first.title), _Statement("", second.id, second.title)
            )


def _clashes(memory: Memory, since: str) -> Iterator[tuple[_Statement, list[_Statement]]]:
    """Each rule and decision that has changed, with what it goes against."""
    store, project = memory.store, memory.project
    rules = in_force(rulebook.load(store, project))
    new_rules = [rule for rule in rules if rule.project == project and _has_changed(store, rule.path, since)]
    new_decisions = [
        _Statement(passage.date, passage.id, passage.text)
        for passage in store.index.passages(Query("", [project], ["decision", "note"]))
        if passage.kind == "decision" or layout.room_of(passage.path) == "architecture"
        if _has_changed(store, passage.path, since)
    ]
    if not (new_rules or new_decisions):
        return
    decided = decisions.in_force(memory)
    near_rules = similar_texts.of_rules(rules)
    near_decisions = similar_texts.SimilarTexts([similar_texts.terms_of(passage.text) for passage in decided])

    def against(statement: _Statement, nearby: list[Rule]) -> list[_Statement]:
        passages = [decided[place] for place in near_decisions.of(similar_texts.terms_of(statement.text))]
        found = contradictions.among(memory, statement.text, nearby, passages)
        return [_Statement(other.date, other.id, other.text) for other in found if other.id != statement.id]

    for rule in new_rules:
        others = [rules[place] for place in near_rules.of(similar_texts.terms_of(rule.text, rule.keywords))]
        clashing = [_statement_of(other) for other in others if other is not rule and _clash(rule, other)]
        yield _statement_of(rule), [*clashing, *against(_statement_of(rule), [])]
    for statement in sorted(new_decisions):
        yield (
            statement,
            against(statement, [rules[at] for at in near_rules.of(similar_texts.terms_of(statement.text))]),
        )


def _clash(one: Rule, other: Rule) -> bool:
    old, new = sorted([one, other], key=lambda rule: (rule.created, rule.id))
    verdict = compare(old.text, new.text, old_guard=old.guard, new_guard=new.guard)
    return verdict.relation in ("opposite", "clash", "conflict")


def _statement_of(rule: Rule) -> _Statement:
    return _Statement(rule.created[:10], rule.id, rule.text)


def _has_changed(store: Store, path: str, since: str) -> bool:
    """This goes by the file's times and not its stated date, since a pull brings old memories."""
    try:
        status = os.stat(store.storage.locate(path))
    except OSError:  # A storage without files.
        return True
    return clock.local_date(max(status.st_mtime, status.st_ctime)) >= since


def _flag(project: str, older: _Statement, newer: _Statement) -> Finding:
    text = f"{quoted(older.text)} and {quoted(newer.text)} both stand {where(project)}"
    return Finding("contradictions", text, [older.id, newer.id])
