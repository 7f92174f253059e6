"""Whether a client has run one of our hooks since `setup` wrote them. An empty file in the store says so."""

import os

from agent_recall_core.store import files, layout


def note(root: str | None, client: str) -> None:
    """Never creates the store, and one that cannot be written is reported by what matters more."""
    root = layout.find_root(root)
    if has_called(root, client) or not os.path.isdir(os.path.join(root, layout.LOCAL)):
        return
    try:
        files.write(_path(root, client), b"", durable=False)
    except OSError:
        return


def has_called(root: str, client: str) -> bool:
    return os.path.exists(_path(root, client))


def reset(root: str, client: str) -> None:
    files.remove(_path(root, client))


def _path(root: str, client: str) -> str:
    return os.path.join(root, layout.LOCAL, "clients", client)
