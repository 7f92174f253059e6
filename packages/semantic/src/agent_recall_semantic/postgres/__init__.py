"""A mirror of the store in Postgres, through which a person's machines recall each other's memories."""

import os

SECTION = "postgres"
"""Of `config.json`. It is there while the mirror is on."""
ELSEWHERE = ".mirror/"
"""Starts the path of a passage that lies on another machine. That machine's name comes next."""


def state_file(root: str, name: str) -> str:
    """In the part of the store that git ignores."""
    return os.path.join(root, ".local", "postgres", name)
