"""Salience and a skill's strength fall by themselves. This names what has fallen below its threshold.

A weak skill is archived only if it failed more often than it worked. `archived: false` in its file prevents
that.
"""

from collections.abc import Iterator
from functools import partial

from agent_recall_core.memory import Memory, Store
from agent_recall_layers.dream.findings import Finding, every_project, found, is_ours, mark, quoted, where
from agent_recall_layers.journal.entries import days_ago
from agent_recall_layers.palace import fsrs, salience, skills

_FADED_BELOW = 0.15


def plan(store: Store) -> Iterator[Finding]:
    for memory in every_project(store):
        yield from _rooms(memory)
        yield from _skills(memory)


def _rooms(memory: Memory) -> Iterator[Finding]:
    """Moving a room rewrites the notes in and around it, so that is left for a person to ask for."""
    for room in salience.ranked_rooms(memory):
        if room.salience < _FADED_BELOW:
            yield found(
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
            yield found("decayed", text, [skill.id], partial(mark, store, record, archived=True))
        else:
            text = f"The skill {name} has faded, unconfirmed since {strength.last_confirmed[:10]}"
            yield found("decayed", text, [skill.id])
