"""The exchanges' share in core's operations. Hooks load this, so each method imports its own part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from agent_recall_core.api import BriefingDraft, ForgetPlan, Memory, Passage, Store
    from agent_recall_core.types.search import Match, Query, Weights
    from agent_recall_core.types.upkeep import Chore


class Exchanges(Layer):
    name = "exchanges"
    order = 90

    def brief(self, memory: Memory, draft: BriefingDraft) -> None:
        from agent_recall_layers.exchanges.summary import where_the_work_stands

        draft.update(last_reply=where_the_work_stands(memory.store.root, memory.project))

    def weights(self, memory: Memory, query: str, passages: Sequence[Passage]) -> Weights:
        from agent_recall_layers.exchanges.ranking import factors

        return {passage: factors(passage) for passage in passages}

    def arrange(self, memory: Memory, query: Query, matches: Sequence[Match]) -> list[Match]:
        from agent_recall_layers.exchanges.ranking import promoted

        higher = promoted(query.text, {match.passage: match.score for match in matches})
        return [match._replace(score=higher.get(match.passage, match.score)) for match in matches]

    def upkeep(self, store: Store) -> Iterable[Chore]:
        from agent_recall_layers.exchanges.thinning import chores

        return chores(store)

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.exchanges.forgetting import add_to

        add_to(plan)

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.exchanges.forgetting import warn_open_sessions

        warn_open_sessions(store, plan)
