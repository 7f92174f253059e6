"""The built-in ranker: BM25 over stemmed terms."""

from agent_recall_core.index.index import Index
from agent_recall_core.index.passages import Query
from agent_recall_core.retrieval.fusion import Ranking
from agent_recall_core.text.tokens import keywords, terms

_MAX_QUERY_CHARACTERS = 4000
_MAX_TERMS = 64


def rank_by_keywords(index: Index, query: Query) -> Ranking:
    return Ranking(index.search(query_terms(query.text), query), name="keyword")


def query_terms(query: str) -> list[str]:
    """The terms that carry a query's meaning, or its stop words if it has no others."""
    text = query[:_MAX_QUERY_CHARACTERS]
    return (keywords(text) or list(dict.fromkeys(terms(text))))[:_MAX_TERMS]
