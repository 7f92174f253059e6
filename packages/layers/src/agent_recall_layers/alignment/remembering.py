"""`remember`: a decision or a bug fix goes to a room."""

from dataclasses import replace

from agent_recall_core.api import Memory, NewMemory, Remembered
from agent_recall_core.index.passages import record_id
from agent_recall_core.kinds import room_for
from agent_recall_core.store import layout
from agent_recall_layers.alignment import contradictions, decisions
from agent_recall_layers.palace import entries, rooms

# Comparing is slow. `nudge` and a dream look further.
_DECISIONS_COMPARED = 4


def remember(memory: Memory, new: NewMemory) -> Remembered:
    against = contradictions.find(memory, new.text, _DECISIONS_COMPARED) if new.kind == "decision" else []
    meta = {"kind": new.kind, "tags": new.tags}
    if new.supersedes:
        decisions.find(memory, new.supersedes)  # Asked twice, since taking the lock would create the store.
        with memory.writing():
            old = decisions.find(memory, new.supersedes)
            room, topic = (
                layout.room_of(old.path) or room_for(new.kind),
                rooms.normal_name(old.field("topic")),
            )
            record = entries.add(memory, room, new.text, meta, topic).record
            decisions.supersede(memory, new.supersedes, record_id(record))
    else:
        record = entries.add(memory, room_for(new.kind, new.hint), new.text, meta).record
    remaining = [other for other in against if other.id != new.supersedes]
    return replace(Remembered.of(memory, record), supersedes=new.supersedes, contradicts=remaining)
