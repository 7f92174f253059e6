"""Decisions and bug fixes in `remember`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from agent_recall_core.api import Memory, NewMemory, Remembered


class Decisions(Layer):
    name = "decisions"
    kinds = ("decision", "bug_fix")
    order = 80  # Before the journal and awareness, since a note or an insight may supersede a decision.

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        if new.kind not in self.kinds and not (new.supersedes and new.kind in ("note", "insight")):
            return None
        from agent_recall_layers.alignment.remembering import remember

        return remember(memory, new)
