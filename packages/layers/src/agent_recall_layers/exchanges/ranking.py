"""Ranks what was said in a session under what was saved on purpose, and a later word over an earlier one."""

from collections.abc import Mapping

from agent_recall_core.api import Passage
from agent_recall_core.store import layout
from agent_recall_core.text.tokens import query_terms, terms
from agent_recall_layers.exchanges.exchange import DISPUTED, KIND

_SAID, _DISPUTED = 0.6, 0.7
_EXCHANGES_COMPARED, _SAVED_COMPARED = 10, 3
_COMPARABLE = 0.5
_JUST_ABOVE = 1.001


def factors(passage: Passage) -> dict[str, float]:
    if not _is_from_a_session(passage):
        return {}
    return {"said in a session": _SAID, "disputed": _DISPUTED if passage.title.endswith(DISPUTED) else 1.0}


def promoted(query: str, scores: Mapping[Passage, float]) -> dict[Passage, float]:
    """A later exchange, or a saved memory, passes each exchange that has no more of the query's words."""
    best_first = sorted(scores, key=scores.__getitem__, reverse=True)
    said = [passage for passage in best_first if passage.kind == KIND][:_EXCHANGES_COMPARED]
    saved = [passage for passage in best_first if not _is_from_a_session(passage)][:_SAVED_COMPARED]
    if not said:
        return {}
    asked = set(query_terms(query))
    held = {passage: asked.intersection(terms(passage.text)) for passage in (*said, *saved)}
    lifted: dict[Passage, float] = {}
    # An exchange's title is its time. Each passes those before it, so the best of the saved comes last.
    for passage in (*sorted(said, key=lambda passage: passage.title), *reversed(saved)):
        passed = [
            score * _JUST_ABOVE
            for other, score in lifted.items()
            if held[other] and held[other] <= held[passage] and scores[passage] >= _COMPARABLE * scores[other]
        ]
        is_in_doubt = passage.title.endswith(DISPUTED)
        lifted[passage] = scores[passage] if is_in_doubt else max([scores[passage], *passed])
    return lifted


def _is_from_a_session(passage: Passage) -> bool:
    """The journal entry that a hook writes only repeats the session's prompts."""
    return layout.is_exchange(passage.path) or "--hook-end--" in passage.path
