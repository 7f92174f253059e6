"""Where the store cannot tell whether a repository is a known project, it asks."""

import shlex
from contextlib import suppress

from agent_recall_core.errors import StoreError
from agent_recall_core.memory import Memory
from agent_recall_core.store import projects


def record_checkout(memory: Memory) -> None:
    """Note where a known project's checkout is now, so that a session that saves nothing counts too."""
    if projects.has_changed(memory.store.root, memory.place):
        with suppress(StoreError), memory.writing():  # A store that is read-only can still brief.
            pass


def questions(memory: Memory) -> list[str]:
    return [
        f"is this repository the project {other}, renamed, moved or forked? Ask the user: "
        f"`agent-recall projects link {shlex.quote(other)}` if so, else `agent-recall projects separate`"
        for other in projects.doubts(memory.store.root, memory.place)
    ]
