"""Rooms: their names, and the page that describes each."""

import re

from agent_recall_core import arguments, projects
from agent_recall_core.api import InputError, Memory, NotFoundError, Record, Store
from agent_recall_layers.palace import paths

DEFAULTS = {
    "goals": "What the project is trying to reach",
    "architecture": "How the system is built, and why",
    "decisions": "Choices made, with their reasons and outcomes",
    "blockers": "What stands in the way",
    "alignment": "Where the human and the agent understood each other differently",
    "knowledge": "Lessons and fixes, by category",
}


def parse_name(what: str, name: object) -> str:
    """A room's or a topic's name as it stands in paths and links."""
    given = arguments.text(what, name, limit=80)
    if not any(char.isalnum() for char in given) or (what == "room" and re.search(r"[/\\]|\.\.", given)):
        raise InputError(
            f"{given!r} cannot name a {what}. Use words in any script, with no slash, such as `architecture`."
        )
    return normal_name(given)


def normal_name(name: str) -> str:
    # These characters mean something inside a wikilink, and two hyphens end a topic.
    spaced = re.sub(r"[\[\]#^`-]", " ", re.sub(r"(?i)\b([cf])#", r"\1sharp", name))
    return projects.slug_of(spaced) if any(char.isalnum() for char in spaced) else ""


def names(store: Store, project: str) -> list[str]:
    """The default rooms and those in the index."""
    return list(dict.fromkeys([*DEFAULTS, *store.index.distinct("room", project=project)]))


def find(store: Store, project: str, name: str) -> str:
    """The room of that name, as its folder spells it, or "" if there is none."""
    wanted = normal_name(name)
    spelled = next((room for room in names(store, project) if normal_name(room) == wanted), "")
    return spelled or (wanted if wanted and store.storage.stamp(paths.page(project, wanted)) else "")


def require(memory: Memory, name: object) -> str:
    store, project = memory.store, memory.project
    if room := find(store, project, parse_name("room", name)):
        return room
    raise NotFoundError(f"There is no room {name!r}. Use one of: {', '.join(names(store, project))}.")


def ensure_page(store: Store, path: str) -> Record:
    """The page at this path, made if it is missing. It is all front matter, so no search finds it."""
    room = path.split("/")[-2]
    meta = {"kind": "room", "name": room, "aliases": [room], "description": DEFAULTS.get(room, "")}
    # It has no id and no time, so two copies of the store make the same page.
    return store.storage.read(path) or store.save(Record(path, "", meta))


def ensure_defaults(memory: Memory) -> None:
    with memory.writing():
        for room in DEFAULTS:
            ensure_page(memory.store, paths.page(memory.project, room))


def describe(memory: Memory, room: str, **fields: object) -> None:
    """Set the fields of a room's page that are not None."""
    with memory.writing():
        page = ensure_page(memory.store, paths.page(memory.project, room))
        changed = page.with_meta(**{name: value for name, value in fields.items() if value is not None})
        if changed != page:
            memory.store.save(changed)
