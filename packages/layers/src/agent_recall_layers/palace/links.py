"""Follows links. They stand in the files' text and front matter, so the graph needs no file of its own.

A link is stored relative to its file, with what was typed as the label: `[[goals]]` becomes
`[[../goals/README|goals]]`. So Obsidian can follow it with the store or one palace as the vault. A link to
a topic that is not there yet leads to its room, and one that names nothing stays as typed.
"""

import posixpath
from collections.abc import Iterator

from agent_recall_core.api import Memory, NotFoundError, Record, Store
from agent_recall_core.store import layout
from agent_recall_layers import addresses
from agent_recall_layers.palace import paths, rooms

CONNECTIONS = "connections"
"""Links that were asked for beside the text. On a room's page: the rooms that it is linked with."""
EDGES = "edges"
"""Links with a type and a weight of the caller's own."""
REFERENCED_BY = "referenced_by"
RELATED = "related"
"""Links that we made because two memories share words."""


def linked_paths(store: Store, path: str) -> list[str]:
    """The memories that a file is linked with, in either direction. Explicit links come first."""
    record = store.storage.read(path)
    found = (
        (target for field in ("", *addresses.FIELDS) for target in targets(store, record, field))
        if record
        else ()
    )
    return [target for target in dict.fromkeys(found) if target != path and not paths.is_page(target)]


def targets(store: Store, record: Record, field: str = "") -> Iterator[str]:
    """The existing files that a front matter field links to, or that the text does."""
    for link in addresses.find_links(" ".join(record.items(field)) if field else record.body):
        target = resolve(store, record.path, link)
        if target and store.storage.stamp(target) is not None:
            yield target


def resolve(store: Store, source: str, link: addresses.Link) -> str:
    """The path that a link means, or "". The page of a room may be yet to be made."""
    if link.target.startswith(f"{layout.PROJECTS}/") and (from_root := _existing(store, link.target)):
        return from_root  # As Obsidian writes it when a name is ambiguous.
    if link.is_relative:
        return _existing(store, f"{posixpath.dirname(source)}/{link.target}")
    return named(store, layout.project_of(source), link.target, layout.room_of(source))


def named(store: Store, project: str, name: str, near: str = "") -> str:
    """The file in a palace that `room`, `room/topic`, `topic`, a path or a memory's id names, or ""."""
    first, slash, rest = name.removeprefix("rooms/").partition("/")
    room = rooms.find(store, project, first)
    if room and rest in ("", "README"):
        return paths.page(project, room)
    if room:
        return _in_room(store, project, room, rest)
    top = paths.palace(project)
    searched = [] if slash else filter(None, dict.fromkeys([near, *rooms.names(store, project)]))
    found = (
        *(_in_room(store, project, each, name) for each in searched),
        _existing(store, f"{top}/{name}"),
        *store.index.paths_of(name),
    )
    return next((path for path in found if path.startswith(f"{top}/")), "")


def require(memory: Memory, name: str) -> str:
    """The path of the room or memory with this name."""
    store, project = memory.store, memory.project
    wanted = name.removeprefix("[[").removesuffix("]]")
    if not (path := named(store, project, wanted)):
        store.index.refresh()  # It may have been made by hand a moment ago.
        path = named(store, project, wanted)
    if path and addresses.can_link(path):
        return path
    raise NotFoundError(
        f"Nothing that can be linked is called {wanted!r}. Use the id of a memory in the palace, "
        f"`room/topic`, or one of: {', '.join(rooms.names(store, project))}."
    )


def _in_room(store: Store, project: str, room: str, name: str) -> str:
    folder, topic = layout.room(project, room), rooms.normal_name(name)
    if found := _existing(store, f"{folder}/{name}") or _existing(store, f"{folder}/{topic}"):
        return found
    # The topic's first memory may have been forgotten.
    return min(store.index.paths(under=f"{folder}/{topic}--"), default="")


def _existing(store: Store, path: str) -> str:
    path = posixpath.normpath(path if layout.is_record(path) else f"{path}.md")
    is_inside = not path.startswith(("../", "/")) and not {"\\", "\0", ":"} & set(path)
    return path if is_inside and store.storage.stamp(path) is not None else ""
