"""`palace_write`: save a memory in a room, and fan its links out."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.index.passages import record_id
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.store import layout
from agent_recall_layers.palace import entries, paths, rooms, salience
from agent_recall_layers.palace.graph import require_node


@dataclass(frozen=True)
class PalaceWritten(Result):
    id: str
    project: str
    room: str
    topic: str
    path: str
    related: list[str]
    """The memories that it was linked with because they share words."""
    updated: list[str]
    """The rooms and memories that now link back."""
    unresolved: list[str]
    """Its links that name nothing in the palace."""

    def card(self) -> str:
        lines = rows(
            ("Id", self.id),
            ("File", self.path),
            ("Related", ", ".join(self.related)),
            ("Updated", ", ".join(self.updated)),
            ("No target", ", ".join(f"[[{name}]]" for name in self.unresolved)),
        )
        where = "/".join(filter(None, [self.room, self.topic]))
        return "\n".join([f"Saved to {where} in {self.project}", *lines])


def palace_write(
    memory: Memory,
    room: str,
    content: str,
    topic: str | None = None,
    connections: Sequence[str] = (),
    importance: str = "medium",
    *,
    urgency: str | None = None,
    tags: Sequence[str] = (),
    source: str | None = None,
) -> PalaceWritten:
    """Save a memory in a room, which is made if it is new.

    `[[room]]`, `[[room/topic]]` and `[[id]]` in the content become links, as do the `connections`, and
    what they name links back. `importance` is high, medium or low, and `urgency` is today, this-week,
    eventual or none; the room takes both from its latest write. `source` is the id of a journal
    entry that the text is taken from: forgetting that entry forgets this too.
    """
    name, text = rooms.parse_name("room", room), arguments.text("content", content)
    subject = rooms.parse_name("topic", topic) if topic else ""
    importance = arguments.choice("importance", importance, list(salience.IMPORTANCE))
    urgency = arguments.choice("urgency", urgency or "none", list(salience.URGENCY))
    origin = arguments.text("source", source, required=False)
    meta = {"importance": importance, "tags": arguments.texts("tag", tags), "source": origin}
    memory.store.index.ensure_built()
    targets = [require_node(memory, each) for each in arguments.texts("connection", connections)]
    with memory.writing():
        name = rooms.find(memory.store, memory.project, name) or name
        rooms.ensure_defaults(memory)
        if not rooms.ensure_page(memory.store, paths.page(memory.project, name)).problem:
            rooms.describe(memory, name, importance=importance, urgency=urgency)
        return written(
            memory, entries.add(memory, room=name, text=text, meta=meta, topic=subject, connections=targets)
        )


def written(memory: Memory, added: entries.Added) -> PalaceWritten:
    path = added.record.path
    return PalaceWritten(
        id=record_id(added.record),
        project=layout.project_of(path),
        room=layout.room_of(path),
        topic=added.record.field("topic"),
        path=memory.store.storage.locate(path),
        related=[paths.node(each) for each in added.related],
        updated=[paths.node(each) for each in added.updated],
        unresolved=added.unresolved,
    )
