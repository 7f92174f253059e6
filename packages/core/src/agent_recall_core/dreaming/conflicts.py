"""Rules, decisions and insights in force that cannot both hold. Which one is right is for a person to say."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from agent_recall_core.corrections import rulebook
from agent_recall_core.corrections.rule import in_force
from agent_recall_core.dreaming.findings import Finding, every_project, found, quoted, where
from agent_recall_core.index.passages import Query
from agent_recall_core.layers import standings
from agent_recall_core.layers.alignment import contradictions
from agent_recall_core.memory import Memory, Store
from agent_recall_core.store import layout
from agent_recall_core.text import polarity
from agent_recall_core.text.tokens import overlap

# Each is compared with all that the project holds, so an older one is still found as the other side.
_NEWEST_DECISIONS = 100
_SAME_SUBJECT = 0.6


class _Claim(NamedTuple):
    date: str
    id: str
    text: str


def plan(store: Store) -> Iterator[Finding]:
    seen = set()
    for memory in every_project(store):
        for pair in _clashes(memory):
            if (ids := frozenset(claim.id for claim in pair)) not in seen:
                seen.add(ids)
                yield _flag(memory.project, *sorted(pair))
    for first, second in combinations(sorted(standings.current(store), key=lambda each: each.id), 2):
        is_close = overlap(polarity.gist(first.title), polarity.gist(second.title)) > _SAME_SUBJECT
        if is_close and polarity.opposed(first.title, second.title):
            yield _flag(layout.GLOBAL, _Claim("", first.id, first.title), _Claim("", second.id, second.title))


def _clashes(memory: Memory) -> Iterator[tuple[_Claim, _Claim]]:
    store, project = memory.store, memory.project
    rules = (rule for rule in in_force(rulebook.load(store, project)) if rule.project == project)
    decisions = (
        _Claim(p.date, p.id, p.text) for p in store.index.passages(Query("", [project], ["decision"]))
    )
    claims = [_Claim(rule.created[:10], rule.id, rule.text) for rule in rules]
    for claim in [*claims, *sorted(decisions)[-_NEWEST_DECISIONS:]]:
        for other in contradictions.find(memory, claim.text):
            if other.id != claim.id:
                yield _Claim(other.date, other.id, other.text), claim


def _flag(project: str, older: _Claim, newer: _Claim) -> Finding:
    text = f"{quoted(older.text)} and {quoted(newer.text)} both stand {where(project)}"
    return found("contradictions", text, [older.id, newer.id])
