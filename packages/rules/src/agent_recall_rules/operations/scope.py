"""The store as another project sees it."""

import os

from agent_recall_core import projects
from agent_recall_core.errors import NotFoundError
from agent_recall_core.memory import Memory
from agent_recall_core.store import claims, layout
from agent_recall_core.store.claims import all_slugs


def project_names(memory: Memory) -> list[str]:
    """Every project of the store, in alphabetical order."""
    return sorted(listed(memory.store.root))


def in_project(memory: Memory, name: str) -> Memory:
    """The same store, as the project with exactly this name sees it."""
    if name == memory.project:
        return memory
    if name not in all_slugs(memory.store.root) and name not in memory.store.index.last_activity():
        raise NotFoundError(f"There is no project {name!r}. `agent-recall status` lists them.")
    return Memory(memory.store, projects.Project(name), memory.cwd)


def in_checkout(memory: Memory, name: str) -> Memory:
    """As `in_project`, from a folder of that project: the working directory, else the one last claimed."""
    named, root = in_project(memory, name), memory.store.root
    if named.place.follows_folder:
        return named
    for folder in (memory.cwd, *reversed(claims.read(root, name).of("path"))):
        if os.path.isdir(folder) and (place := projects.at(memory.store.plugins, folder)).slug == name:
            return Memory(memory.store, place, folder)
    return named


def require_project(memory: Memory) -> None:
    """For an export: a name that is neither a project's nor the working directory's is a typo."""
    store, name = memory.store, memory.project
    is_known = name in all_slugs(store.root) or store.storage.scan(layout.project_folder(name))
    if memory.place.is_named and not is_known and name != projects.at(store.plugins, memory.cwd).slug:
        raise NotFoundError(f"There is no project {name!r}. `agent-recall status` lists them.")


def listed(root: str) -> list[str]:
    """The projects to show even while empty. `auto` means no name, though other tools make that folder."""
    return [slug for slug in all_slugs(root) if slug != "auto"]
