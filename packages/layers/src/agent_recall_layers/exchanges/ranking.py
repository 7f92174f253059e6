"""Ranks what was said in a session under what was saved on purpose, and a later word over an earlier one."""

from collections.abc import Mapping

from agent_recall_core.store import layout
from agent_recall_core.text.tokens import query_terms, terms
from agent_recall_core.types.search import Passage
from agent_recall_layers.exchanges.exchange import DISPUTED, KIND

_SAID, _DISPUTED = 0.6, 0.7
_COMPARED = 10
_COMPARABLE = 0.6
_JUST_ABOVE = 1.001


def factors(passage: Passage) -> dict[str, float]:
    if not layout.is_exchange(passage.path):
        return {}
    return {"said in a session": _SAID, "disputed": _DISPUTED if passage.title.endswith(DISPUTED) else 1.0}


def later_words_first(query: str, scores: Mapping[Passage, float]) -> dict[Passage, float]:
    """Lift an exchange over each earlier one that scores about alike and has no more of the query's words."""
    said = sorted((each for each in scores if each.kind == KIND), key=scores.__getitem__, reverse=True)
    asked = set(query_terms(query))
    # An exchange's title is its time.
    oldest_first = sorted(said[:_COMPARED], key=lambda passage: passage.title)
    held = {passage: asked.intersection(terms(passage.text)) for passage in oldest_first}
    lifted: dict[Passage, float] = {}
    for later in oldest_first:
        outdated = [
            lifted[earlier] * _JUST_ABOVE
            for earlier in lifted
            if held[earlier]
            and held[earlier] <= held[later]
            and scores[later] >= _COMPARABLE * scores[earlier]
        ]
        is_in_doubt = later.title.endswith(DISPUTED)
        lifted[later] = scores[later] if is_in_doubt else max([scores[later], *outdated])
    return lifted
