"""Tells which project on another machine is which one here. Their folders' names need not agree."""

import os
from collections.abc import Iterable, Mapping, Sequence

from agent_recall_core.api import Memory, Store

Remotes = Mapping[str, Sequence[str]]
"""The git remotes that each project stands for."""


def remotes_in(store: Store) -> dict[str, list[str]]:
    folder = os.path.join(store.root, "projects")
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return {name: _remotes(_claims(os.path.join(folder, name))) for name in names if name.isprintable()}


def remotes_seen_from(memory: Memory) -> Remotes:
    """A fresh clone has a project too, though nothing is written there yet."""
    known = remotes_in(memory.store)
    return {**known, memory.project: [*known.get(memory.project, ()), *_remotes(memory.place.claims)]}


def local_name(name: str, remotes: Sequence[str], here: Remotes) -> str | None:
    """What their project is called here. None if its name here belongs to another repository."""
    sharing = [ours for ours, our_remotes in here.items() if set(remotes) & set(our_remotes)]
    if sharing:
        return name if name in sharing else sharing[0]
    return None if remotes and here.get(name) else name


def _claims(project_folder: str) -> list[str]:
    try:
        with open(os.path.join(project_folder, ".claims"), encoding="utf-8-sig", errors="replace") as file:
            return file.read().splitlines()
    except OSError:
        return []


def _remotes(claims: Iterable[str]) -> list[str]:
    return [claim.removeprefix("remote ") for claim in claims if claim.startswith("remote ")]
