"""What a query asks for: the concepts in it, each with the terms that may stand for it, and a time."""

import re
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.text.tokens import (
    MAX_QUERY,
    MAX_QUERY_TERMS,
    STOP_WORDS,
    in_order,
    is_unspaced,
    stems_of,
)
from agent_recall_layers.search import spelling, synonyms
from agent_recall_layers.search.periods import Period, period_in
from agent_recall_layers.search.postings import Postings

# In a longer query the other words make up for one that misses.
_WIDENED_UP_TO = 24
_JOINED_WEIGHT = 0.5
_CHARACTER_WEIGHT = 0.3
_ASKS_WHEN = re.compile(
    r"\s*(?:when|how long|since when|(?:in |on )?(?:what|which) (?:year|month|day|date))\b", re.I
)
_PUNCTUATION = "\"'`“”‘’,;:!?()[]{}"


class Concept(NamedTuple):
    term: str
    others: dict[str, float]
    """Terms and phrases that count in its place, each with its weight."""
    weight: float = 1.0


class Question(NamedTuple):
    concepts: list[Concept]
    pairs: list[str]
    """Terms that stand side by side, each pair with a space around and between."""
    literals: list[str]
    """Words whose symbols matter, such as `.NET` and `rate_limit`, in lower case."""
    period: Period | None
    asks_when: bool


def parse(text: str, postings: Postings) -> Question:
    text = text[:MAX_QUERY]
    period = period_in(text, date.fromisoformat(clock.today()))
    # A month or a date may stand in the text of a memory too. "Last week" there means another week.
    is_relative = period is not None and not (period.every_year or re.search(r"\d{4}", period.words))
    rest = text.replace(period.words, " ") if period and is_relative else text
    tokens = in_order(rest)
    telling = [token for token in tokens if token[0].lower() not in STOP_WORDS] or ([] if period else tokens)
    words = {term: word for word, term in telling}
    concepts = {term: Concept(term, {}) for term in list(words)[:MAX_QUERY_TERMS]}
    if len(concepts) <= _WIDENED_UP_TO:
        _add_synonyms(concepts, [term for _, term in tokens])
        _add_spellings(concepts, tokens, postings)
        characters = (
            char for term in words if is_unspaced(term[0]) for char in term if char not in STOP_WORDS
        )
        concepts = {char: Concept(char, {}, _CHARACTER_WEIGHT) for char in characters} | concepts
    pairs = (
        f" {left} {right} "
        for (_, left), (_, right) in pairwise(tokens)
        if left in concepts and right in concepts
    )
    return Question(
        list(concepts.values()),
        list(dict.fromkeys(pairs))[:MAX_QUERY_TERMS],
        _literals(rest),
        period,
        bool(_ASKS_WHEN.match(text)),
    )


def _add_synonyms(concepts: dict[str, Concept], terms: list[str]) -> None:
    for length in range(1, synonyms.LONGEST_PHRASE + 1):
        for start in range(len(terms) - length + 1):
            phrase = terms[start : start + length]
            covered = [concepts[term] for term in phrase if term in concepts]
            for other, weight in synonyms.others(" ".join(phrase)).items():
                for concept in covered:
                    if other not in concepts:
                        concept.others[other] = max(concept.others.get(other, 0), weight / len(covered))


def _add_spellings(concepts: dict[str, Concept], tokens: list[tuple[str, str]], postings: Postings) -> None:
    for word, term in dict.fromkeys(tokens):
        concept = concepts.get(term)
        # A word of the synonym table is spelt right.
        if concept and not concept.others and not postings.strengths(term):
            concept.others.update(spelling.guesses(postings, word, term))
    for (left, first), (right, second) in dict.fromkeys(pairwise(tokens)):
        if first in concepts and second in concepts and (left + right).isascii():
            [joined] = stems_of([(left + right).lower()])
            for term in (first, second):
                concepts[term].others.setdefault(joined, _JOINED_WEIGHT)


def _literals(text: str) -> list[str]:
    words = (word.strip(_PUNCTUATION).rstrip(".") for word in text.split()[:MAX_QUERY_TERMS])
    marked = (
        word for word in words if word.isascii() and len(word) > 1 and not word.replace("'", "").isalnum()
    )
    return list(dict.fromkeys(word.lower() for word in marked))
