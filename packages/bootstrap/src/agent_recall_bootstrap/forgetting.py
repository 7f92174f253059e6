"""Keeps a forgotten rule from being imported again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from agent_recall_core.api import (
        ForgetPlan,
        Store,
    )


class Imports(Layer):
    name = "imports"

    def before_forget(self, store: Store, plan: ForgetPlan) -> None:
        from agent_recall_bootstrap.intake.history import tombstones

        store.log([event for record, _ in plan.gone() for event in tombstones(record)])
