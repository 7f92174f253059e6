"""Sync's share in core's operations: it mends what git's merge has mixed, and asks where it cannot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer
from agent_recall_core.store import layout

if TYPE_CHECKING:
    from collections.abc import Iterable

    from agent_recall_core.api import BriefingDraft, Memory, Store
    from agent_recall_core.records import Problem


class Sync(Layer):
    name = "sync"

    def after_pull(self, store: Store) -> None:
        from agent_recall_layers.sync.after_pull import catch_up

        catch_up(store)

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        if memory.store.index.merged_paths():
            from agent_recall_layers.sync.settling import open_conflicts

            for conflict in open_conflicts(memory.store):
                if layout.project_of(conflict.record.path) in (memory.project, layout.GLOBAL):
                    draft.health.questions.append(conflict.question)

    def check(self, memory: Memory, *, fix: bool) -> Iterable[Problem]:
        from agent_recall_layers.sync.doctor import check

        return check(memory.store, fix=fix)
