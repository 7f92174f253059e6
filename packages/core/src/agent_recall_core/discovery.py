"""Finds the `agent_recall` entry points of installed distributions.

`importlib.metadata` takes longer to import than a hook may run. Reading the few `entry_points.txt` files
directly takes about a millisecond, which also leaves no cache to go stale.
"""

import os
import sys
from collections.abc import Iterator

NAMESPACE = "agent_recall"


def entry_points() -> dict[str, str]:
    """The `module` or `module:attribute` of each plugin, by name."""
    found: dict[str, str] = {}
    for text in _entry_point_files():
        section = text.partition(f"[{NAMESPACE}]")[2].partition("\n[")[0]
        for line in section.splitlines():
            name, _, target = line.partition("=")
            if target and not line.startswith(("#", ";")):
                found.setdefault(name.strip(), target.partition("[")[0].strip())
    return found


def _entry_point_files() -> Iterator[str]:
    # An empty entry is the working directory, and a repository must not get to add plugins.
    for folder in filter(os.path.isdir, sys.path):
        try:
            names = sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
        except OSError:
            continue
        for name in names:
            try:
                with open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    yield file.read().decode(errors="replace")
            except OSError:
                continue
