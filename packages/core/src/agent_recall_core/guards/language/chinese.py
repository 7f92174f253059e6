"""Reads text that has no spaces between its words."""

from functools import lru_cache

from agent_recall_core.guards.language.glossary import CHINESE, PARTICLES

_MARKS = dict.fromkeys("，：—–（）", ",") | {"。": ".", "！": ".", "；": ";", "？": "?"}
_SIZES = (5, 4, 3, 2, 1)


def gloss(run: str) -> list[str]:
    """English words, longest match first. Unknown characters become one word, and so count as content."""
    words: list[str] = []
    unknown, position = "", 0
    glossary = _glossary()
    while position < len(run):
        size = next((size for size in _SIZES if run[position : position + size] in glossary), 1)
        piece = run[position : position + size]
        position += size
        if piece in glossary or piece in PARTICLES:
            words += [unknown, *glossary.get(piece, "").split("_")]
            unknown = ""
        else:
            unknown += piece
    return [word for word in [*words, unknown] if word.strip()]


@lru_cache(maxsize=1)
def _glossary() -> dict[str, str]:
    entries = (entry.partition("=") for entry in CHINESE.split())
    return {term: english or term for english, _, terms in entries for term in terms.split(",")} | _MARKS
