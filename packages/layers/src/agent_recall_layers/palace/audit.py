"""The audit log. It names rooms and ids and never quotes a memory, so `forget` has nothing to do here."""

import os

from agent_recall_core import clock
from agent_recall_core.api import Store
from agent_recall_core.store import files
from agent_recall_layers.palace import paths


def log(store: Store, project: str, operation: str, **facts: object) -> None:
    """Add a line. Appending keeps the cost the same however long the log is."""
    stated = " ".join(f"{name}={value}" for name, value in facts.items() if value)
    files.append_lines(_file(store, project), [f"- [{clock.now()}] {operation}: {stated}".rstrip()])


def lines(store: Store, project: str) -> list[str]:
    text = (files.read(_file(store, project)) or b"").decode(errors="replace")
    return [line.removeprefix("- ") for line in text.splitlines() if line.strip()]


def _file(store: Store, project: str) -> str:
    return os.path.join(store.root, paths.log(project))
