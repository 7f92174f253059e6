"""The hook table: which plugin implements which hook, as the last full load found it.

It is kept in the store's index folder, and holds until a package is installed or a plugin's file changes.
"""

import json
import os
import sys
from typing import NamedTuple

from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint

FAILURES = (Exception, SystemExit)
"""Of a plugin. One that calls `sys.exit()` must not end a hook with a blocking status."""


class Implementation:
    """A plain class, since every hook defines it, and a named tuple takes ten times as long to make."""

    def __init__(self, plugin: str, attribute: str, arguments: list[str], wrapper: str, events: list[str]):
        self.plugin, self.attribute, self.arguments = plugin, attribute, arguments
        self.wrapper = wrapper
        """`wrapper` or `hookwrapper`, for one of pluggy's two kinds."""
        self.events = events
        """For a handler, the kinds of event that it wants; empty for all."""


class Table(NamedTuple):
    installed: dict[str, int]
    """The stamp of each folder of installed packages."""
    sources: dict[str, int]
    """The stamp of each plugin's files."""
    targets: dict[str, str]
    """The `module` or `module:attribute` of each plugin."""
    hooks: dict[str, list[Implementation]]
    """In the order in which they are called."""
    keeps_files: bool = False
    """Whether the storage kept its records as files under the root, when it was last opened."""


_latest: Table | None = None
"""The last that this process wrote, for a store that has none yet."""


def read(root: str) -> Table | None:
    """None unless there is a table that still holds."""
    try:
        installed, sources, targets, rows, keeps_files = files.read_json(_path(root))
        hooks = {hook: [Implementation(**row) for row in listed] for hook, listed in rows.items()}
        table = Table(installed, sources, targets, hooks, keeps_files)
        return table if _holds(table) else None
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        return None


def latest() -> Table | None:
    """Spares a program that opens many stores a full load for each."""
    return _latest if _latest and _holds(_latest) else None


def _holds(table: Table) -> bool:
    """The stamps also keep a table that came from another machine from naming what we import."""
    is_current = table.installed == installed() and table.sources == stamps(list(table.sources))
    return is_current and bool(table.installed)


def write(root: str, table: Table) -> None:
    global _latest
    _latest = table._replace(keeps_files=False)  # That part is the store's own.
    try:
        if os.path.isdir(os.path.join(root, layout.INDEX)):  # Listing the plugins makes no store.
            files.write(_path(root), json.dumps(table, default=vars).encode(), durable=False)
    except OSError:
        return  # A read-only store works without it, only slower.


def installed() -> dict[str, int]:
    """Installing, upgrading or removing a package changes the folder that holds its metadata."""
    standard = os.path.dirname(os.__file__)  # It is long to list, and holds none.
    return stamps([folder for folder in sys.path if folder != standard and _holds_packages(folder)])


def stamps(paths: list[str]) -> dict[str, int]:
    return {path: files.stamp(os.stat(path)) for path in paths if os.path.exists(path)}


def _holds_packages(folder: str) -> bool:
    try:
        with os.scandir(folder) as entries:
            return any(entry.name.endswith((".dist-info", ".egg-info")) for entry in entries)
    except OSError:
        return False


def _path(root: str) -> str:
    """One for each Python, since several may share a store."""
    return os.path.join(root, layout.INDEX, f"hooks-{fingerprint(sys.prefix)}.json")
