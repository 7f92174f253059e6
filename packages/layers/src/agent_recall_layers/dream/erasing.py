"""Erases what a git merge has brought back: reports and graduated insights that quote a forgotten memory."""

from collections.abc import Iterable

from agent_recall_core.api import Event, Store
from agent_recall_layers.dream import graduation, reports


def erase_forgotten(store: Store) -> bool:
    """Erase them, and return whether there were any."""
    store.index.refresh_counts()
    graduates = graduation.graduates(store)
    ended = _forgotten(store, (record.field("rule_id") for record in graduates))
    copies = [record for record in graduates if record.field("rule_id") in ended]
    for record in copies:
        with store.storage.lock():
            store.log([Event.of("forgotten", record.field("id"), occasion="once")])
            store.delete(record.path)
    store.index.refresh_counts()
    quoted = _forgotten(store, (each for note in reports.every_note(store) for each in note.ids))
    reports.drop(store, quoted)
    return bool(copies or quoted)


def _forgotten(store: Store, memory_ids: Iterable[str]) -> set[str]:
    """An id that follows from a path and a heading can come back."""
    histories = store.index.counts(set(memory_ids)).items()
    return {each for each, had in histories if had["forgotten"] and not store.index.paths_of(each)}
