"""Moving between the projects of a store without reading their memories."""

from agent_recall_core.errors import NotFoundError
from agent_recall_core.memory import Memory
from agent_recall_core.store import projects


def project_names(memory: Memory) -> list[str]:
    """Every project of the store, in alphabetical order."""
    return sorted(projects.listed(memory.store.root))


def in_project(memory: Memory, name: str) -> Memory:
    """The same store, as the project with exactly this name sees it."""
    if name == memory.project:
        return memory
    if name not in projects.all_slugs(memory.store.root) and name not in memory.store.index.last_activity():
        raise NotFoundError(f"There is no project {name!r}. `agent-recall status` lists them.")
    return Memory(memory.store, projects.Project(name), memory.cwd)
