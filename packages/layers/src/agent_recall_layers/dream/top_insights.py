"""Gives awareness's places to the strongest insights, and names what has gathered there."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core.api import Store
from agent_recall_layers.awareness import page, strength
from agent_recall_layers.awareness.strength import PLACES
from agent_recall_layers.dream.findings import Finding, is_ours, quoted, update_if_unchanged, where


def plan(store: Store) -> Iterator[Finding]:
    ranked = strength.contenders(store)
    for place, insight in enumerate(ranked):
        is_misplaced = insight.archived == (place < PLACES)
        if not (is_misplaced and (record := store.storage.read(insight.path)) and is_ours(record)):
            continue
        act = partial(update_if_unchanged, store, record, status="active" if insight.archived else "archived")
        if insight.archived:
            text = f"Brought an insight back to awareness: {quoted(insight.title)}"
        else:
            text = f"Archived an insight that stronger ones have displaced: {quoted(insight.title)}"
        yield Finding("learned" if insight.archived else "decayed", text, [insight.id], act)
    for rule in page.promoted_rules(store):
        text = f"Said {page.RULES_ENTER_AT} times {where(rule.project)}, and so in awareness"
        yield Finding("learned", f"{text}: {quoted(rule.title)}", [rule.id])
    for compound in strength.compounds(ranked[:PLACES]):
        text = f"Several insights apply to {quoted(compound.situation)}, and form a compound"
        yield Finding("crystallized", text, sorted(compound.source_insights))
