"""The palace's share in core's operations."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_layers.palace import paths, salience

if TYPE_CHECKING:
    from collections.abc import Sequence

    from agent_recall_core.api import BriefingDraft, ForgetPlan, Memory, Passage, Store
    from agent_recall_core.types.search import Match, Query, Weights


_SALIENCE_SHARE, _USUAL_SALIENCE = 0.1, 0.35


class Palace(Layer):
    name = "palace"
    order = 83

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        draft.update(phase=_active_phase(memory))
        rooms = [f"{one_line(room.slug, 30)} ({room.memories})" for room in salience.ranked_rooms(memory)]
        draft.add_list("rooms", rooms, characters=100, most=5)

    def arrange(self, memory: Memory, query: Query, matches: Sequence[Match]) -> list[Match]:
        from agent_recall_layers.palace.linked_matches import linked_with

        return [*matches, *linked_with(memory, query, matches[0])]

    def weights(self, memory: Memory, query: str, passages: Sequence[Passage]) -> Weights:
        @cache
        def factor(project: str, room: str) -> float:
            if not room:
                return 1.0
            return 1 + _SALIENCE_SHARE * (salience.of_room(memory, project, room) - _USUAL_SALIENCE)

        return {each: {"salience": factor(each.project, layout.room_of(each.path))} for each in passages}

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.palace import audit

        for record, memory_id in reversed(plan.gone()):
            project = layout.project_of(record.path)
            if record.path.startswith(f"{paths.palace(project)}/"):
                audit.log(store, project, "forget", id=memory_id)

    def before_move(self, store: Store, old: str, new: str) -> None:
        from agent_recall_layers.palace import moving

        moving.prepare_project_move(store, old, new)


class Links(Layer):
    name = "links"
    order = 105  # By then the other layers have said which files go.

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.palace import moving

        moving.plan_unlinking(store, plan)


def _active_phase(memory: Memory) -> str:
    active = memory.store.index.latest(under=f"{paths.pipeline(memory.project)}/", status="active")
    if not active:
        return ""
    from agent_recall_layers.palace import forms

    phase = max(active, key=lambda entry: entry.path)
    record = memory.store.storage.read(phase.path)
    goal = redact(forms.PHASE.read(record.body)[0]) if record else ""
    return one_line(": ".join(filter(None, [phase.title, goal])), 120)
