"""The journal's share in core's operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line

if TYPE_CHECKING:
    from agent_recall_core.api import BriefingDraft, ForgetPlan, Memory, NewMemory, Remembered, Store


class Journal(Layer):
    name = "journal"
    kinds = ("note",)
    order = 85

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        if new.kind != "note":
            return None
        from agent_recall_layers.journal.writing import remember_note

        return remember_note(memory, new)

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.journal import files

        latest = files.latest(memory.store, memory.project)
        draft.update(
            last_session=one_line(f"{latest.date}, {latest.summary}", 220) if latest.date else "",
            next=one_line(latest.next, 180),
            blocked=one_line(latest.blocked, 100),
        )

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.journal import forgetting

        forgetting.add_to(plan)

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.journal import pages

        for path in plan.paths:
            if layout.kind_of(path) == "journal":
                pages.drop(store, path)
