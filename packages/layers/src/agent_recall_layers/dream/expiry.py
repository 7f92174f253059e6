"""Candidates that nobody confirmed, and digests whose time is up."""

from collections.abc import Iterator
from functools import partial

from agent_recall_core import clock
from agent_recall_core.index.passages import record_id, status_of, title_of
from agent_recall_core.memory import Store
from agent_recall_layers.digests import files
from agent_recall_layers.dream.findings import Finding, every_project, found, is_ours, mark, quoted, where
from agent_recall_rules.ledger import rulebook


def plan(store: Store) -> Iterator[Finding]:
    for rule in rulebook.load_all(store):
        if rule.is_expired and not rule.problem:  # Its age says so, and its file needs no mark.
            text = f"A candidate rule {where(rule.project)} expired unconfirmed: {quoted(rule.text)}"
            yield found("decayed", text, [rule.id])
    for memory in every_project(store):
        for record in files.of_project(store, memory.project):
            if status_of(record) != "stale" and "" < (end := record.field("expires")) <= clock.now():
                text = f"The digest {quoted(title_of(record))} {where(memory.project)} expired on {end[:10]}"
                act = partial(mark, store, record, status="stale", stale_reason="expired")
                yield found("decayed", text, [record_id(record)], act if is_ours(record) else None)
