"""Gives awareness's places to the strongest insights, and names what has gathered there."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core.memory import Store
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.strength import PLACES
from agent_recall_layers.dream.findings import Finding, found, is_ours, mark, quoted, where

_RETURNS_AT = 3


def plan(store: Store) -> Iterator[Finding]:
    returning = [each for each in strength.archived(store, -1) if each.confirmations >= _RETURNS_AT]
    ranked = sorted([*strength.current(store, -1), *returning], key=lambda each: each.strength, reverse=True)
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
    for rule in page.promoted_rules(store):
        text = f"Said {page.RULES_ENTER_AT} times {where(rule.project)}, and so in awareness"
        yield found("learned", f"{text}: {quoted(rule.title)}", [rule.id])
    for compound in strength.compounds(ranked[:PLACES]):
        text = f"Several insights apply to {quoted(compound.situation)}, and form a compound"
        yield found("crystallized", text, sorted(compound.source_insights))
