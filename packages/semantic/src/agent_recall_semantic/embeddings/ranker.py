"""The semantic ranker. Whatever goes wrong with it, a recall still has its keyword results."""

from agent_recall_core.api import AgentRecallError, Query, Ranking, Store
from agent_recall_semantic.embeddings import settings

NAME = "semantic"


def rank(store: Store, query: Query) -> Ranking | None:
    if not query.limit:
        return None
    try:
        if not (chosen := settings.in_force(store)):
            return None
        from agent_recall_semantic.embeddings.search import search

        return search(store, chosen, query)._replace(name=NAME)
    except (AgentRecallError, ImportError, OSError) as error:
        return Ranking([], name=NAME, status=str(error))


def drop_leftovers(store: Store) -> None:
    """Even while the environment switches embeddings off, since their vectors are still there."""
    if store.config(settings.SECTION):
        from agent_recall_semantic.embeddings.backlog import prune_or_delete

        prune_or_delete(store)
