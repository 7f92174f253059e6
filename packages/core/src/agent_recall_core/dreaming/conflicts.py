"""Rules, decisions and insights in force that cannot both hold. Which one is right is for a person to say."""

import os
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.corrections import rulebook
from agent_recall_core.corrections.rule import in_force
from agent_recall_core.dreaming import neighbours, reports, state
from agent_recall_core.dreaming.findings import NOTHING_YET, Finding, every_project, found, quoted, where
from agent_recall_core.index.passages import Query
from agent_recall_core.layers import standings
from agent_recall_core.layers.alignment import contradictions
from agent_recall_core.memory import Memory, Store
from agent_recall_core.store import layout
from agent_recall_core.text import polarity
from agent_recall_core.text.tokens import overlap

_SAME_SUBJECT = 0.6


class _Claim(NamedTuple):
    date: str
    id: str
    text: str


def plan(store: Store) -> Iterator[Finding]:
    seen = {frozenset(note.ids) for note in reports.every_note(store) if note.section == "contradictions"}
    since = state.last_finished(store.root)
    for memory in every_project(store):
        for claim, others in _clashes(memory, since):
            yield NOTHING_YET
            for other in others:
                if (ids := frozenset([claim.id, other.id])) not in seen:
                    seen.add(ids)
                    yield _flag(memory.project, *sorted([claim, other]))
    for first, second in combinations(sorted(standings.current(store), key=lambda each: each.id), 2):
        is_close = overlap(polarity.gist(first.title), polarity.gist(second.title)) > _SAME_SUBJECT
        if is_close and polarity.opposed(first.title, second.title):
            yield _flag(layout.GLOBAL, _Claim("", first.id, first.title), _Claim("", second.id, second.title))


def _clashes(memory: Memory, since: str) -> Iterator[tuple[_Claim, list[_Claim]]]:
    """Each rule and decision that has changed, with what it goes against."""
    store, project = memory.store, memory.project
    binding = in_force(rulebook.load(store, project))
    rules = [
        _Claim(rule.created[:10], rule.id, rule.text)
        for rule in binding
        if rule.project == project and _has_changed(store, rule.path, since)
    ]
    decisions = [
        _Claim(passage.date, passage.id, passage.text)
        for passage in store.index.passages(Query("", [project], ["decision", "note"]))
        if passage.kind == "decision" or layout.room_of(passage.path) == "architecture"
        if _has_changed(store, passage.path, since)
    ]
    claims = [*rules, *sorted(decisions)]
    near = neighbours.of_rules(binding if claims else [])
    for claim in claims:
        nearby = [binding[place] for place in near.of(neighbours.terms_of(claim.text))]
        against = contradictions.find(memory, claim.text, rules=nearby)
        yield claim, [_Claim(other.date, other.id, other.text) for other in against if other.id != claim.id]


def _has_changed(store: Store, path: str, since: str) -> bool:
    """By the file and not by its stated date, since a pull or an import brings old memories."""
    try:
        status = os.stat(store.storage.locate(path))
    except OSError:  # A storage without files.
        return True
    return clock.local_date(max(status.st_mtime, status.st_ctime)) >= since


def _flag(project: str, older: _Claim, newer: _Claim) -> Finding:
    text = f"{quoted(older.text)} and {quoted(newer.text)} both stand {where(project)}"
    return found("contradictions", text, [older.id, newer.id])
