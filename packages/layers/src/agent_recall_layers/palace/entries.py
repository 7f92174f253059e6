"""The memories in rooms. Each is a file of its own, so it can be linked, superseded and forgotten alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent_recall_core import arguments, clock
from agent_recall_core.api import Memory, Record, Result, Store
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import record_id
from agent_recall_core.records import new_id
from agent_recall_core.results import rows
from agent_recall_core.store import git, layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.slug import slug
from agent_recall_layers import addresses
from agent_recall_layers.palace import audit, fanout, forms, links, paths, rooms, salience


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


class Added(NamedTuple):
    """A new memory, with the paths and names that `PalaceWritten` reports."""

    record: Record
    related: list[str]
    updated: list[str]
    unresolved: list[str]

    def result(self, memory: Memory) -> PalaceWritten:
        path = self.record.path
        return PalaceWritten(
            id=record_id(self.record),
            project=layout.project_of(path),
            room=layout.room_of(path),
            topic=self.record.field("topic"),
            path=memory.store.storage.locate(path),
            related=[paths.node(each) for each in self.related],
            updated=[paths.node(each) for each in self.updated],
            unresolved=self.unresolved,
        )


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
    targets = [
        links.require(memory, arguments.text("link", each, limit=400))
        for each in arguments.texts("connection", connections)
    ]
    with memory.writing():
        name = rooms.find(memory.store, memory.project, name) or name
        rooms.ensure_defaults(memory)
        if not rooms.ensure_page(memory.store, paths.page(memory.project, name)).problem:
            rooms.describe(memory, name, importance=importance, urgency=urgency)
        return add(memory, name, text, meta, subject, connections=targets).result(memory)


def add(
    memory: Memory,
    room: str,
    text: str,
    meta: Mapping[str, object],
    topic: str = "",
    *,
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
            links.CONNECTIONS: [addresses.link(source, target) for target in dict.fromkeys(connections)],
            links.RELATED: [addresses.link(source, target) for target in related],
        }
        record = _create(memory, folder, topic, body, forms.without_empty(fields))
        updated = fanout.link_back(store, record)
        audit.log(store, project, "write", room=room, id=record_id(record), updated=len(updated))
    return Added(record, related, updated, unresolved)


def add_numbered(store: Store, folder: str, text: str, meta: Mapping[str, object]) -> Record:
    """Save a skill or a phase under its folder's next number, and link back from what it names."""
    body, _ = fanout.qualify(store, f"{folder}/", text)
    name = f"{forms.next_number(store, folder):04d}--{slug(str(meta['title']))}"
    record = store.create(folder, name, body, forms.without_empty(meta))
    fanout.link_back(store, record)
    return record


def extend(store: Store, record: Record, text: str, meta: Mapping[str, object]) -> Record:
    """Add text and fields to a record, and link back from what it now names."""
    text, _ = fanout.qualify(store, record.path, text)
    longer = record._replace(body=f"{record.body}\n\n{text}".strip())
    saved = store.save(longer.with_meta(**forms.without_empty(meta)))
    fanout.link_back(store, saved)
    return saved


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
    return any(wikilinks.as_typed(note.body) == text for note in store.read_all(found))


def topic_of(record: Record) -> str:
    """The topic that a memory was given. A note that a person dropped in is a topic itself."""
    return record.field("topic") if fanout.has_link_fields(record) else paths.topic_of(record.path)


def _create(memory: Memory, folder: str, topic: str, body: str, meta: Mapping[str, object]) -> Record:
    store, first = memory.store, f"{folder}/{topic}.md"
    is_free = topic not in ("", paths.stem(paths.PAGE).lower()) and store.storage.stamp(first) is None
    if is_free and not git.is_in_git(store.root):
        return store.save(Record(first, body, {"id": new_id(), "created": clock.now(), **meta}))
    name = slug(str(meta.get("title", "")))
    return store.create(folder, f"{topic}--{name}" if topic else name, body, meta)
