"""Whether a client has run one of our hooks since `setup` wrote them. An empty file in the store says so."""

import os
from contextlib import suppress


def note(root: str, client: str) -> None:
    """Never creates the store, and one that cannot be written is reported by what matters more."""
    path = _path(root, client)
    if not os.path.exists(path) and os.path.isdir(os.path.join(root, ".local")):
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


def has_called(root: str, client: str) -> bool:
    return os.path.exists(_path(root, client))


def reset(root: str, client: str) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(_path(root, client))


def _path(root: str, client: str) -> str:
    return os.path.join(root, ".local", "clients", client)
