"""Tells which project on another machine is which one here. Their folders' names need not agree."""

from collections.abc import Mapping, Sequence

from agent_recall_core.api import Memory, Store
from agent_recall_core.store import claims

Remotes = Mapping[str, Sequence[str]]
"""The git remotes that each project stands for."""


def remotes_in(store: Store) -> dict[str, list[str]]:
    known = claims.read_all(store.root)
    return {name: facts.of("remote") for name, facts in known.items() if name.isprintable()}


def remotes_seen_from(memory: Memory) -> Remotes:
    """A fresh clone has a project too, though nothing is written there yet."""
    known = remotes_in(memory.store)
    return {
        **known,
        memory.project: [*known.get(memory.project, ()), *claims.Claims(memory.place.claims).of("remote")],
    }


def local_name(name: str, remotes: Sequence[str], here: Remotes) -> str | None:
    """What their project is called here. None if its name here belongs to another repository."""
    sharing = [ours for ours, our_remotes in here.items() if set(remotes) & set(our_remotes)]
    if sharing:
        return name if name in sharing else sharing[0]
    return None if remotes and here.get(name) else name
