"""The rules as a layer. Each method imports its own part, since hooks and `recall` load this module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from agent_recall_core.api import (
        BriefingDraft,
        ForgetPlan,
        Memory,
        NewMemory,
        Passage,
        Remembered,
        Store,
    )
    from agent_recall_core.plugins import Problem


class Rules(Layer):
    name = "rules"
    kinds = ("correction",)
    order = 0

    def remember(self, memory: Memory, new: NewMemory) -> Remembered | None:
        if new.kind != "correction" and not new.supersedes:
            return None
        from agent_recall_rules.integration.remembering import remember

        return remember(memory, new)

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_rules.integration.briefing import brief

        brief(memory, draft)

    def hidden(self, memory: Memory, passages: Sequence[Passage]) -> list[Passage]:
        """The global rules that one of the project's own overrides."""
        if not any(passage.kind == "correction" and not passage.project for passage in passages):
            return []
        from agent_recall_rules.ledger import rulebook
        from agent_recall_rules.ledger.rule import overridden_ids

        overridden = overridden_ids(rulebook.load(memory.store, memory.project))
        return [passage for passage in passages if passage.id in overridden]

    def check(self, memory: Memory, *, fix: bool) -> Iterable[Problem]:
        from agent_recall_rules.integration.doctor import inert_rules

        return inert_rules(memory.store)

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_rules.forgetting.rules import is_same_rule

        plan.add_copies(is_same_rule)

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_rules.forgetting.rules import renew_synced_files

        renew_synced_files(store, plan)

    def after_move(self, store: Store, old: str, new: str) -> None:
        from agent_recall_rules.ledger import instruction_files, snapshot
        from agent_recall_rules.team import trust

        trust.move(store.root, old, new)
        for path, project in instruction_files.targets(store).items():
            if project == old:
                instruction_files.register(store, path, new)
        snapshot.discard_all(store.root)
        instruction_files.refresh(store)


class Evidence(Layer):
    """The prompts that rules and logs quote."""

    name = "evidence"
    order = 100  # By then the other layers have said what else is forgotten.

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_rules.forgetting.rules import cut_from_evidence

        cut_from_evidence(plan)

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_rules.forgetting import logs, wordings

        logs.drop_lines(store.root, {*plan.ids, *plan.paths}, wordings.lines_of(plan))

    def after_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_rules.forgetting import logs

        logs.drop_snapshots(store.root)
