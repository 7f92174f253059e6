"""Gives awareness's places to the strongest insights, and names what has gathered there."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core.dreaming.findings import Finding, found, is_ours, mark, quoted, where
from agent_recall_core.layers import awareness, standings
from agent_recall_core.layers.standings import PLACES
from agent_recall_core.memory import Store

_RETURNS_AT = 3


def plan(store: Store) -> Iterator[Finding]:
    returning = [each for each in standings.archived(store, -1) if each.confirmations >= _RETURNS_AT]
    ranked = sorted([*standings.current(store, -1), *returning], key=lambda each: each.strength, reverse=True)
    for place, insight in enumerate(ranked):
        is_misplaced = insight.archived == (place < PLACES)
        if not (is_misplaced and (record := store.storage.read(insight.path)) and is_ours(record)):
            continue
        if insight.archived:
            text = f"Brought an insight back to awareness: {quoted(insight.title)}"
            yield found("learned", text, [insight.id], partial(mark, store, record, status="active"))
        else:
            text = f"Archived an insight that stronger ones have displaced: {quoted(insight.title)}"
            yield found("decayed", text, [insight.id], partial(mark, store, record, status="archived"))
    for rule in awareness.promoted_rules(store):
        text = f"Said {awareness.RULES_ENTER_AT} times {where(rule.project)}, and so in awareness"
        yield found("learned", f"{text}: {quoted(rule.title)}", [rule.id])
    for compound in standings.compounds(ranked[:PLACES]):
        text = f"Several insights apply to {quoted(compound.situation)}, and form a compound"
        yield found("crystallized", text, sorted(compound.source_insights))
