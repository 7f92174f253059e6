"""The first and the last word on a plan to forget. Hooks load this, so each method imports its own part."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from agent_recall_core.api import ForgetPlan, Store


class Restatements(Layer):
    """A memory that was superseded by its own words goes along with them."""

    name = "restatements"
    order = -10

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.forgetting.superseded import is_same_text

        plan.is_restatement = is_same_text
        plan.add_copies(is_same_text)


class RemainingRecords(Layer):
    """The records that stay, once the other layers have said what goes."""

    name = "remaining records"
    order = 110

    def plan_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_layers.forgetting import shortening, superseded

        superseded.add_to(store, plan)
        plan.steps.append(partial(shortening.rename_files, store, plan))
        plan.also_in = shortening.still_holding_the_words(plan)
