"""Names the rooms and skills that have faded, and the candidates and digests that have expired.

A weak skill is archived only if it failed more often than it worked. `archived: false` in its file prevents
that.
"""

from collections.abc import Iterator
from functools import partial

from agent_recall_core import clock
from agent_recall_core.api import Memory, Store
from agent_recall_core.index.passages import record_id, status_of, title_of
from agent_recall_layers.digests import files as digests
from agent_recall_layers.dream.findings import (
    Finding,
    every_project,
    is_ours,
    quoted,
    update_if_unchanged,
    where,
)
from agent_recall_layers.journal.entries import days_ago
from agent_recall_layers.palace import fsrs, salience, skills
from agent_recall_rules.ledger import rulebook

_FADED_BELOW = 0.15


def plan(store: Store) -> Iterator[Finding]:
    for memory in every_project(store):
        yield from _rooms(memory)
        yield from _skills(memory)


def plan_expiry(store: Store) -> Iterator[Finding]:
    """Candidates that nobody confirmed, and digests whose time is up."""
    for rule in rulebook.load_all(store):
        if rule.is_expired and not rule.problem:  # Its age says so, and its file needs no mark.
            text = f"A candidate rule {where(rule.project)} expired unconfirmed: {quoted(rule.text)}"
            yield Finding("decayed", text, [rule.id])
    for memory in every_project(store):
        for record in digests.of_project(store, memory.project):
            if status_of(record) != "stale" and "" < (end := record.field("expires")) <= clock.now():
                text = f"The digest {quoted(title_of(record))} {where(memory.project)} expired on {end[:10]}"
                act = partial(update_if_unchanged, store, record, status="stale", stale_reason="expired")
                yield Finding("decayed", text, [record_id(record)], act if is_ours(record) else None)


def _rooms(memory: Memory) -> Iterator[Finding]:
    """Moving a room rewrites the notes in and around it, so that is left for a person to ask for."""
    for room in salience.ranked_rooms(memory):
        if room.salience < _FADED_BELOW:
            yield Finding(
                "decayed",
                f"Room {room.slug} {where(memory.project)}, unused since {days_ago(room.idle_days)}, "
                f"has a salience below {_FADED_BELOW}. To archive it: agent-recall palace lint --fix",
            )


def _skills(memory: Memory) -> Iterator[Finding]:
    store = memory.store
    for skill in skills.load(store.storage, memory.project):
        record, strength = skill.record, fsrs.strength_of(store, skill.record)
        if strength.tier != "archive_candidate":
            continue
        verdicts = store.index.counts([skill.id])[skill.id]
        has_failed = verdicts[fsrs.PENALISED] > verdicts[fsrs.CONFIRMED]
        name = f"{quoted(skill.name)} {where(memory.project)}"
        if has_failed and is_ours(record) and "archived" not in record.meta:
            text = f"Archived the skill {name}, which has faded, and failed more often than it worked"
            yield Finding(
                "decayed", text, [skill.id], partial(update_if_unchanged, store, record, archived=True)
            )
        else:
            text = f"The skill {name} has faded, unconfirmed since {strength.last_confirmed[:10]}"
            yield Finding("decayed", text, [skill.id])
