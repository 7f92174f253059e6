"""Where things lie in a palace.

A topic's first memory is `<topic>.md`, and its later ones are `<topic>--<slug>-<id>.md`. In a store that is
in git the first is named like the rest, so that two machines never choose one name.
"""

from agent_recall_core.store import layout

PAGE = "README.md"
"""Describes the room whose folder it lies in."""


def palace(project: str) -> str:
    return f"{layout.PROJECTS}/{project}/palace" if project else "palace"


def page(project: str, room: str) -> str:
    return f"{layout.room(project, room)}/{PAGE}"


def archive(project: str) -> str:
    return f"{palace(project)}/archive"


def skills(project: str) -> str:
    return f"{palace(project)}/skills"


def pipeline(project: str) -> str:
    return f"{palace(project)}/pipeline"


def log(project: str) -> str:
    return f"{palace(project)}/log.md"


def is_page(path: str) -> bool:
    return path.endswith(f"/{PAGE}")


def stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]


def topic_of(path: str) -> str:
    """Outside git a topic's first memory is `<topic>.md`. All others are `<topic>--<slug>.md`."""
    return stem(path).partition("--")[0]


def node(path: str) -> str:
    """What the graph calls a file: `room` for a room's page, else `room/name`."""
    inside = path.removeprefix(f"{palace(layout.project_of(path))}/").removeprefix("rooms/")
    return inside.removesuffix(f"/{PAGE}").removesuffix(".md")
