"""Boosts for a passage whose wording suggests an answer, beyond the words it shares with the question."""

import re
from functools import cache, lru_cache

from agent_recall_core.api import Passage
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.search.question import Question

_ABOUT, _SIDE_BY_SIDE, _LITERAL, _TELLS_WHEN, _ONLY_ASKS = 0.7, 0.08, 0.5, 1.25, 0.9
_MOST_PAIRS = 4
_LONGEST_LABEL = 30


def factors(question: Question, passage: Passage, terms: str) -> dict[str, float]:
    """The named factors for a passage's score. `terms` are the passage's, in order."""
    found, text = {}, passage.text
    if about := max(_share_asked(question, label) for label in _labels(passage)):
        found["title"] = 1 + _ABOUT * about
    if pairs := sum(map(f" {terms} ".__contains__, question.pairs)):
        found["phrase"] = 1 + _SIDE_BY_SIDE * min(pairs, _MOST_PAIRS)
    if question.literals and (literals := sum(map(text.lower().__contains__, question.literals))):
        found["exact"] = 1 + _LITERAL * literals / len(question.literals)
    if question.asks_when and _time_words().search(text):
        found["tells when"] = _TELLS_WHEN
    if text.endswith(("?", "？")):
        found["ends in a question"] = _ONLY_ASKS
    return found


def _labels(passage: Passage) -> tuple[str, str]:
    """What a passage says that it is about: its heading, and a label that opens it, as in "Redis: ..."."""
    label, colon, _ = passage.text[: _LONGEST_LABEL + 2].replace("：", ": ").partition(": ")
    is_opening = passage.text.startswith(passage.title.rstrip("…"))
    return "" if is_opening else passage.title, label if colon else ""


def _share_asked(question: Question, label: str) -> float:
    held = _terms_of(label)
    return sum(concept.term in held for concept in question.concepts) / len(held) if held else 0.0


@lru_cache(maxsize=4096)
def _terms_of(label: str) -> frozenset[str]:
    return frozenset(keywords(label))


@cache
def _time_words() -> re.Pattern[str]:
    return re.compile(
        r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|days|weeks|months|years|(?:19|20)\d\d"
        r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:last|next|this|past) "
        r"(?:week|weekend|month|year|night|spring|summer|autumn|fall|winter|quarter|sprint))\b",
        re.IGNORECASE,
    )
