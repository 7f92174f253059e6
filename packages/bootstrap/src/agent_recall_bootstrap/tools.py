"""The MCP tools. An import finds its files anew: its arguments only choose among them."""

import json
from collections.abc import Sequence
from pathlib import Path

from agent_recall_bootstrap.places import DEPTH, candidate_folders
from agent_recall_core import api
from agent_recall_core.plugins import Finding

_ITEM_TYPES = ("identity", "memory", "architecture", "trajectory")
_MAX_DEPTH = 6


class Scanner:
    """Remembers where the last scan looked, so that an import sees what that scan showed."""

    def __init__(self) -> None:
        self._last: tuple[Sequence[str], int] = ((), DEPTH)

    def scan(self, memory: api.Memory, scan_dirs: Sequence[str] = (), max_depth: int = DEPTH) -> api.Result:
        """Find notes to import in the home folder's usual places and in `scan_dirs`. Writes nothing."""
        if not 0 <= max_depth <= _MAX_DEPTH:
            raise api.InputError(f"The max_depth must be from 0 to {_MAX_DEPTH}, not {max_depth}.")
        folders = [Path(memory.cwd, Path(folder).expanduser()) for folder in scan_dirs]
        if missing := [folder for folder in folders if not folder.is_dir()]:
            raise api.InputError(f"{missing[0]} is not a folder. Give existing folders as scan_dirs.")
        self._last = ([str(folder) for folder in folders], max_depth)
        return _bootstrap(memory, *self._last)

    def import_(
        self,
        memory: api.Memory,
        scan_result: str = "",
        project_slugs: Sequence[str] = (),
        item_types: Sequence[str] = (),
    ) -> api.Result:
        """Import what bootstrap_scan found, once the user agrees.

        Each argument narrows it: `scan_result` to the sources that it names, `item_types` to some of
        identity, memory, architecture and trajectory.
        """
        if unknown := [name for name in item_types if name not in _ITEM_TYPES]:
            raise api.InputError(
                f"The item type cannot be {unknown[0]!r}. Use one of: {', '.join(_ITEM_TYPES)}."
            )
        place = self._last
        items = _bootstrap(memory, *place).items
        projects = {item.project or "global" for item in items}
        if unknown := [slug for slug in project_slugs if slug not in projects]:
            found = ", ".join(sorted(projects)) or "none"
            raise api.InputError(f"The scan found no project {unknown[0]!r}. It found: {found}.")
        if scan_result and not (items := [item for item in items if _names(scan_result, item.source)]):
            raise api.InputError(
                "The scan_result names no source that a scan finds. Pass the answer of bootstrap_scan, "
                "or leave it out."
            )
        chosen = {
            item.source for item in items if not project_slugs or (item.project or "global") in project_slugs
        }
        return _bootstrap(memory, *place, sources=chosen, types=item_types or _ITEM_TYPES)


def _bootstrap(
    memory: api.Memory,
    folders: Sequence[str],
    depth: int,
    sources: set[str] | None = None,
    types: Sequence[str] = _ITEM_TYPES,
) -> api.Bootstrapped:
    """Scan, and save the `sources` if they are given."""
    too_deep: set[str] = set()
    if depth != DEPTH:
        # Importers look a fixed depth below each folder, so they get more folders, and the excess is dropped.
        home, starts = str(Path.home()), [*folders, *filter(None, [memory.place.top])]
        folders = candidate_folders(home, starts, depth)
        too_deep = set(candidate_folders(home, starts, depth + DEPTH)).difference(folders)

    def is_wanted(finding: Finding) -> bool:
        kind = finding.room if finding.room in _ITEM_TYPES else "memory"
        return (
            finding.folder not in too_deep
            and kind in types
            and (sources is None or finding.source in sources)
        )

    return api.bootstrap(memory, folders, save=sources is not None, only=is_wanted)


def _names(text: str, source: str) -> bool:
    """Whether a card or JSON text holds the source."""
    forms = (source, json.dumps(source)[1:-1], json.dumps(source, ensure_ascii=False)[1:-1])
    return any(form in text for form in forms)
