"""The memories in rooms. Each is a file of its own, so it can be linked, superseded and forgotten alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import record_id
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record, new_id
from agent_recall_core.store import git, layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.slug import slug
from agent_recall_layers.palace import audit, fanout, links, paths, rooms
from agent_recall_layers.palace.forms import filled


class Added(NamedTuple):
    record: Record
    related: list[str]
    """The memories that it was linked with because they share words."""
    updated: list[str]
    """The other files that changed."""
    unresolved: list[str]
    """Its links that name nothing. They stay as they were typed."""


def add(
    memory: Memory,
    room: str,
    text: str,
    meta: Mapping[str, object],
    topic: str = "",
    connections: Sequence[str] = (),
    gist: str = "",
) -> Added:
    """Save a memory in a room, and link it both ways with what it names and what it resembles.

    The `gist` is compared in place of a text whose labels would make it resemble all of its kind.
    """
    store = memory.store
    store.index.ensure_built()
    with memory.writing():
        project = memory.project
        room = rooms.find(store, project, room) or room
        folder = layout.room(project, room)
        source = paths.page(project, room)  # Links depend on the folder alone.
        for page in filter(paths.is_page, connections):
            rooms.ensure_page(store, page)
        body, unresolved = fanout.qualify(store, source, text)
        related = fanout.related(store, project, gist or text)
        fields = {
            "date": clock.today(),
            "title": wikilinks.title_for(text),
            "topic": topic,
            **meta,
            **fanout.listing(source, links.CONNECTIONS, connections),
            **fanout.listing(source, links.RELATED, related),
        }
        record = _create(memory, folder, topic, body, filled(fields))
        updated = fanout.spread(store, record)
        audit.note(store, project, "write", room=room, id=record_id(record), updated=len(updated))
    return Added(record, related, updated, unresolved)


def current(memory: Memory, room: str, topic: str = "") -> Iterator[Record]:
    """A room's memories that nothing has superseded, the newest first. Each is read when it is reached."""
    for entry in memory.store.index.latest(project=memory.project, room=room, status=Not("superseded")):
        if not topic or rooms.normal_name(paths.topic_of(entry.path)) == topic:
            record = memory.store.storage.read(entry.path)
            if record and record.body:
                yield record


def holds(memory: Memory, room: str, text: str) -> bool:
    """Whether a memory in force in the room has this very text."""
    store = memory.store
    found = store.index.paths(
        project=memory.project, room=room, title=wikilinks.title_for(text), status=Not("superseded")
    )
    notes = store.read_all(found)
    return any(wikilinks.as_typed(note.body) == text for note in notes)


def topic_of(record: Record) -> str:
    """The topic that a memory was given. A note that a person dropped in is a topic itself."""
    return record.field("topic") if fanout.is_ours(record) else paths.topic_of(record.path)


def _create(memory: Memory, folder: str, topic: str, body: str, meta: Mapping[str, object]) -> Record:
    store, first = memory.store, f"{folder}/{topic}.md"
    is_free = topic not in ("", paths.stem(paths.PAGE).lower()) and store.storage.stamp(first) is None
    if is_free and not git.is_in_git(store.root):
        return store.save(Record(first, body, {"id": new_id(), "created": clock.now(), **meta}))
    name = slug(str(meta.get("title", "")))
    return store.create(folder, f"{topic}--{name}" if topic else name, body, meta)
