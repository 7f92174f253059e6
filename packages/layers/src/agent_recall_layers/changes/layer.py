"""Gives the index its quicker ways of finding changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.layer import Layer

if TYPE_CHECKING:
    from agent_recall_core.api import Store
    from agent_recall_core.plugins import Rescans


class Changes(Layer):
    name = "changes"

    def rescans(self, store: Store) -> Rescans:
        from agent_recall_layers.changes.rescans import FewerRescans

        return FewerRescans(store)
