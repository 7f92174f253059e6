"""Reads the patch format of `apply_patch`, in which one call adds, changes, moves and deletes many files."""

import re
from collections.abc import Iterator

from agent_recall_core.loop import HookEvent

_FILE = re.compile(r"^[ \t]*\*\*\* (Add|Update|Delete) File: *(.+)$", re.MULTILINE)
_MOVE = re.compile(r"^\*\*\* Move to: *(.+)$", re.MULTILINE)
_KINDS = {"Add": "write", "Update": "edit", "Delete": "delete"}


def as_edit(event: HookEvent, patch: str) -> HookEvent:
    return event._replace(tool="Edit", arguments={"patch": patch}, changes=list(_changes(patch)))


def _changes(patch: str) -> Iterator[tuple[str, str, str, str]]:
    _, *parts = _FILE.split(patch)
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        new, old = ("\n".join(line[1:] for line in body.splitlines() if line[:1] == sign) for sign in "+-")
        if moved := _MOVE.search(body):
            yield "delete", path.strip(), "", ""
            yield "write", moved[1].strip(), new, old
        else:
            yield _KINDS[action], path.strip(), new, old
