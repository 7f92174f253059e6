"""The layers that this package adds. Each method imports its own part, since hooks load this module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.store import conflicts, layout
from agent_recall_core.types.layer import Layer

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Sequence

    from agent_recall_core.api import (
        BriefingDraft,
        ForgetPlan,
        Memory,
        NewMemory,
        Passage,
        Record,
        Remembered,
        Store,
    )
    from agent_recall_core.plugins import Problem


class Notes(Layer):
    """The journal, the palace, awareness and digests, which share their links and quote each other."""

    name = "notes"
    kinds = ("decision", "bug_fix", "insight", "note")
    order = 80

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        from agent_recall_layers.integration.remembering import remember

        return remember(memory, new) if new.kind in self.kinds else None

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.integration.briefing import brief

        brief(memory, draft)

    def hidden(self, memory: Memory, passages: Sequence[Passage]) -> list[Passage]:
        from agent_recall_layers.integration.recall import is_stale_digest

        return [passage for passage in passages if is_stale_digest(memory, passage)]

    def linked(self, store: Store, path: str) -> list[str]:
        from agent_recall_layers.palace.links import linked_paths

        return linked_paths(store, path)

    def weigher(
        self, memory: Memory, query: str, passages: Sequence[Passage]
    ) -> Callable[[Passage], dict[str, float]]:
        from agent_recall_layers.integration.recall import weigher

        return weigher(memory)

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.integration.forgetting import add_to

        add_to(plan)

    def without_links(self, store: Store, record: Record, gone: Collection[str]) -> Record:
        from agent_recall_layers.palace.moving import without_links_to

        return without_links_to(store, record, gone)

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.integration.forgetting import clear_reports_and_pages

        clear_reports_and_pages(store, plan)

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.integration.forgetting import renew_log_and_awareness

        renew_log_and_awareness(store, plan)

    def after_change(self, store: Store, path: str) -> None:
        if layout.kind_of(path) == "correction":
            from agent_recall_layers.awareness import page

            page.rewrite_for_rule(store, path)

    def before_move(self, store: Store, old: str, new: str) -> None:
        from agent_recall_layers.integration.projects import prepare_move

        prepare_move(store, old, new)

    def after_move(self, store: Store, old: str, new: str) -> None:
        from agent_recall_layers.awareness import page

        if store.storage.stamp(layout.AWARENESS) is not None:
            page.rewrite(store)


class Sync(Layer):
    """Mends what git's merge of two copies of the store has mixed, and asks where it cannot."""

    name = "sync"

    def after_pull(self, store: Store) -> None:
        from agent_recall_layers.sync.after_pull import catch_up

        catch_up(store)

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        if any(message == conflicts.OPEN for _, message in memory.store.index.problems()):
            from agent_recall_layers.sync.conflicts import open_conflicts

            for conflict in open_conflicts(memory.store):
                if layout.project_of(conflict.record.path) in (memory.project, layout.GLOBAL):
                    draft.health.questions.append(conflict.question)

    def check(self, memory: Memory, *, fix: bool) -> Iterable[Problem]:
        from agent_recall_layers.sync.doctor import check

        return check(memory.store, fix=fix)
