"""The built-in ranker: BM25 over stemmed terms."""

from agent_recall_core.index.index import Index
from agent_recall_core.index.passages import Query, Ranking
from agent_recall_core.text.tokens import keywords, terms

_MAX_QUERY_CHARACTERS = 4000
_MAX_TERMS = 64


def rank_by_keywords(index: Index, query: Query) -> Ranking:
    text = query.text[:_MAX_QUERY_CHARACTERS]
    wanted = keywords(text) or list(dict.fromkeys(terms(text)))
    return Ranking(index.search(wanted[:_MAX_TERMS], query))
