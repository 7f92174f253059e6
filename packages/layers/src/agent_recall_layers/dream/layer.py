"""The dream's share in core's operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.index.passages import kind_of, memories
from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from agent_recall_core.api import BriefingDraft, ForgetPlan, Memory, Store


class Dream(Layer):
    name = "dream"
    order = 81

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.dream import state

        if warning := state.warning(memory.store.root):
            draft.health.alerts.append(warning)

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.dream import reports

        shortened = (record for record in plan.edited.values() if kind_of(record) != "correction")
        reports.drop(store, plan.ids | {each for record in shortened for each, _ in memories(record)})
