"""The MCP tools. An import finds its files anew: its arguments only choose among them."""

import json
from collections.abc import Sequence
from functools import cache, partial

from agent_recall_bootstrap import operations
from agent_recall_core import api
from agent_recall_core.plugins import Finding

_ITEM_TYPES = ("identity", "memory", "architecture", "trajectory", "rules", "sessions")
_TYPE_OF_KIND = {"identity": "identity", "journal": "trajectory", "rule": "rules", "session": "sessions"}


class Scanner:
    """Remembers where the last scan looked, so that an import sees what that scan showed."""

    def __init__(self) -> None:
        self._bootstrap = partial(operations.bootstrap)

    def scan(self, memory: api.Memory, scan_dirs: Sequence[str] = (), max_depth: int = 3) -> api.Result:
        """Find repositories, instruction files, memories and past corrections to import. Writes nothing.

        `scan_dirs` adds folders to the usual places, or a Mem0 or MCP memory file.
        """
        bootstrap = partial(operations.bootstrap, folders=scan_dirs, depth=max_depth)
        found = bootstrap(memory)
        self._bootstrap = bootstrap
        return found

    def import_(
        self,
        memory: api.Memory,
        scan_result: str = "",
        project_slugs: Sequence[str] = (),
        item_types: Sequence[str] = (),
    ) -> api.Result:
        """Import what bootstrap_scan found, once the user agrees.

        Each argument narrows it: `scan_result` to the sources that it names, `item_types` to some of
        identity, memory, architecture, trajectory, rules and sessions.
        """
        if unknown := [name for name in item_types if name not in _ITEM_TYPES]:
            raise api.InputError(
                f"The item type cannot be {unknown[0]!r}. Use one of: {', '.join(_ITEM_TYPES)}."
            )
        is_named = cache(partial(_names, scan_result))

        def is_wanted(finding: Finding) -> bool:
            is_of_type = not item_types or _type_of(finding) in item_types
            return is_of_type and (not scan_result or is_named(finding.source))

        done = self._bootstrap(memory, save=True, projects=project_slugs, only=is_wanted)
        if scan_result and not (done.items or item_types or project_slugs or "Found " in scan_result):
            raise api.InputError(
                "The scan_result names no source that a scan finds. Pass the answer of bootstrap_scan, "
                "or leave it out."
            )
        return done


def _type_of(finding: Finding) -> str:
    return _TYPE_OF_KIND.get(finding.kind) or ("architecture" if finding.room == "architecture" else "memory")


def _names(text: str, source: str) -> bool:
    """Whether a card or JSON text holds the source."""
    forms = (source, json.dumps(source)[1:-1], json.dumps(source, ensure_ascii=False)[1:-1])
    return any(form in text for form in forms)
