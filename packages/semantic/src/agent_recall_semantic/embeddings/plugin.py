"""What embeddings register. Hooks load this module, so each part is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import Command, hookimpl

if TYPE_CHECKING:
    from agent_recall_core.api import Memory, Query, Ranking


@hookimpl
def rank(memory: Memory, query: Query) -> Ranking | None:
    from agent_recall_core.api import AgentRecallError, Ranking
    from agent_recall_semantic.embeddings import settings

    try:
        if not (query.limit and (chosen := settings.in_force(memory.store))):
            return None
        from agent_recall_semantic.embeddings.search import search

        return search(memory.store, chosen, query)._replace(name="semantic")
    except (AgentRecallError, ImportError, OSError) as error:  # A recall still has its keyword results.
        return Ranking([], name="semantic", status=str(error))


@hookimpl
def forgotten(memory: Memory) -> None:
    from agent_recall_semantic.embeddings import settings

    # Even while the environment switches embeddings off, since their vectors are still there.
    if memory.store.config(settings.SECTION):
        from agent_recall_semantic.embeddings.indexing import prune_or_delete

        prune_or_delete(memory.store)


@hookimpl
def commands() -> list[Command]:
    from agent_recall_semantic.embeddings.commands import off, rebuild, setup, status

    return [Command(f"embeddings {run.__name__}", run) for run in (setup, rebuild, status, off)]
