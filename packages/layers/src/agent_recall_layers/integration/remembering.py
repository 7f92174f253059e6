"""`remember`: a note goes to the journal, an insight to awareness, and a decision or a bug fix to a room."""

from dataclasses import replace

from agent_recall_core.index.passages import record_id
from agent_recall_core.kinds import room_for
from agent_recall_core.memory import Memory
from agent_recall_core.operations.remember import NewMemory, Remembered
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.wikilinks import title_for
from agent_recall_layers.alignment import contradictions, decisions
from agent_recall_layers.awareness import insights
from agent_recall_layers.journal import files
from agent_recall_layers.palace import entries
from agent_recall_layers.palace.forms import filled
from agent_recall_layers.palace.rooms import normal_name

# Reading a stance is slow. `nudge` and a dream look further.
_DECISIONS_COMPARED = 4


def remember(memory: Memory, new: NewMemory) -> Remembered:
    against = contradictions.find(memory, new.text, _DECISIONS_COMPARED) if new.kind == "decision" else []
    record = _supersede(memory, new) if new.supersedes else _save(memory, new)
    remaining = [other for other in against if other.id != new.supersedes]
    return replace(Remembered.of(memory, record), supersedes=new.supersedes, contradicts=remaining)


def _save(memory: Memory, new: NewMemory) -> Record:
    if new.kind == "insight":
        headline, _, rest = new.text.partition("\n")
        return insights.add(memory, insights.Insight(headline, rest.strip(), new.tags))[0]
    meta = filled({"kind": new.kind, "title": title_for(new.text), "tags": new.tags})
    if new.kind == "note":
        return files.write(memory, save_type="capture", topic=new.text, body=new.text, meta=meta)
    return entries.add(memory, room_for(new.kind, new.hint), new.text, meta).record


def _supersede(memory: Memory, new: NewMemory) -> Record:
    """Save a memory in the room and the topic of the one that it supersedes."""
    decisions.find(memory, new.supersedes)  # Asked twice, since taking the lock would create the store.
    with memory.writing():
        old = decisions.find(memory, new.supersedes)
        room, topic = layout.room_of(old.path) or room_for(new.kind), normal_name(old.field("topic"))
        record = entries.add(memory, room, new.text, {"kind": new.kind, "tags": new.tags}, topic).record
        decisions.supersede(memory, new.supersedes, record_id(record))
    return record
