"""What embeddings register. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import Command, hookimpl

if TYPE_CHECKING:
    from agent_recall_core.api import Memory, Query, Ranking


@hookimpl
def rank(memory: Memory, query: Query) -> Ranking | None:
    from agent_recall_semantic.embeddings import ranker

    return ranker.rank(memory.store, query)


@hookimpl
def forgotten(memory: Memory) -> None:
    from agent_recall_semantic.embeddings import ranker

    ranker.drop_leftovers(memory.store)


@hookimpl
def commands() -> list[Command]:
    from agent_recall_semantic.embeddings.commands import off, rebuild, setup, status

    return [Command(f"embeddings {run.__name__}", run) for run in (setup, rebuild, status, off)]
