"""Translates `apply_patch`, in which one call adds, changes, moves and deletes many files."""

from agent_recall_core.loop import HookEvent
from agent_recall_rules.guards.call import ToolCall


def as_edit(event: HookEvent, patch: str) -> HookEvent:
    call = ToolCall("Edit", {"patch": patch}, event.cwd)
    changes = [(file.kind, file.location.path, file.new, file.old) for file in call.files]
    return event._replace(tool="Edit", arguments={"patch": patch}, changes=changes)
