"""What this copy of the store keeps about the mirror, beside the settings."""

import json
import os
import platform
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple

from agent_recall_core.api import FileLock, StoreError
from agent_recall_core.store import files
from agent_recall_semantic.postgres import state_file

_SECONDS_BETWEEN_TRIES, _TRIES_BETWEEN_CALLS = 0.05, 100
MACHINE, SENT, OUTCOME = "machine.json", "sent.json", "outcome.json"
TIMED_OUT = "silence"
"""A file that a recall touches when the server runs out its time."""


class Machine(NamedTuple):
    id: str
    name: str


def this_machine(root: str) -> Machine:
    """Who owns the rows that this store sends. Hold the lock."""
    machine = Machine(machine_id(root) or os.urandom(4).hex(), platform.node().partition(".")[0] or "unnamed")
    if (current := {"id": machine.id, **_identity(root)}) != read(root, MACHINE):
        write(root, MACHINE, current)
    return machine


def machine_id(root: str) -> str:
    """The id under which this store last sent, or "" if it never has."""
    saved = read(root, MACHINE)
    identity = _identity(root)
    return str(saved.get("id", "")) if any(saved.get(name) == identity[name] for name in identity) else ""


@contextmanager
def lock(root: str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """One sync at a time. It is not the store's lock, so no write waits for the network.

    `waiting` is called every few seconds while another process holds it.
    """
    path = state_file(root, "lock")
    os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    with ExitStack() as held:
        for tries in count(1):
            with suppress(StoreError):  # Another process has it.
                held.enter_context(FileLock(path, timeout=0))
                break
            time.sleep(_SECONDS_BETWEEN_TRIES)
            if tries % _TRIES_BETWEEN_CALLS == 0:
                waiting()
        yield


def read(root: str, name: str) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        return dict(files.read_json(state_file(root, name)))
    except (OSError, ValueError, TypeError):
        return {}


def write(root: str, name: str, values: Mapping[str, object]) -> None:
    files.write(state_file(root, name), json.dumps(values).encode())


def remove(root: str, name: str) -> None:
    files.remove(state_file(root, name))


def _identity(root: str) -> dict[str, object]:
    """A copy of a store must not take over the rows of the original, yet a store that is moved, or whose
    host is renamed, must keep its own. Only a copy changes both of these.
    """
    return {"place": f"{platform.node()} {root}", "inode": os.stat(root).st_ino}
