"""BM25 over every passage, then a closer look at the best and their neighbours.

Each word of the query adds its BM25 score by the best of the ways in which it is found: the same stem or
part of an identifier, a synonym, a near spelling, or two words written as one. The passages around one in
the same file make up for part of what it lacks, but are never results for that alone.
"""

import heapq
import math
from collections.abc import Mapping
from typing import NamedTuple

from agent_recall_core.api import Passage, Query, Ranking
from agent_recall_core.index.index import Index
from agent_recall_core.index.scope import ASKS
from agent_recall_layers.search import boosts
from agent_recall_layers.search.postings import Postings, in_scope
from agent_recall_layers.search.question import Concept, Question, parse

# By place relative to a passage. In a running log, what came before says what it is about.
_CONTEXT = {-1: 0.55, -2: 0.5, 1: 0.25, 2: 0.2}
_CONTEXT_OF_ANSWER = {**_CONTEXT, -1: 1.0}
_DATE_WEIGHT = 0.6
# A passage from the very period, with none of the words.
_DATE_ALONE = 0.25
_LONGEST_SYMBOL = 40


class Match(NamedTuple):
    passage: Passage
    score: float
    number: int


class _Evidence(NamedTuple):
    """What each passage earns for one concept, out of `most`."""

    name: str
    most: float
    earned: Mapping[int, float]


class Search:
    """One query over one index."""

    def __init__(self, index: Index, query: Query) -> None:
        self._postings = postings = in_scope(index, query)
        self._limit = query.limit
        self._question = question = parse(query.text, postings)
        self._words = [each for concept in question.concepts if (each := _evidence(postings, concept)).earned]
        symbol = query.text.strip()
        is_symbol = 0 < len(symbol) < _LONGEST_SYMBOL and symbol.isprintable()
        if is_symbol and not (question.concepts or question.period):
            self._words = [_Evidence(symbol, 1.0, postings.containing(symbol))]
        self._date = _dated(postings, question)

    def best(self) -> list[Match]:
        """The best passage of each of the best memories."""
        own = self._own_scores()
        found = self._best_of(own)
        if len(found) == self._limit and any(match.passage.kind == "exchange" for match in found):
            # Many sessions speak of one subject, and must not crowd out what was saved about it.
            saved = self._postings.of_other_kinds("exchange") & own.keys()
            others = self._best_of({number: own[number] for number in saved})
            known = {match.passage.id for match in found}
            found += [match for match in others if match.passage.id not in known]
        return sorted(found, key=_best_first)

    def _best_of(self, own: dict[int, float]) -> list[Match]:
        wanted = self._limit
        while True:
            found = self._closer_look(own, wanted)
            if len(found) >= self._limit or wanted >= len(own):
                return found[: self._limit]
            wanted *= 4  # One long memory had taken many of the places.

    def reasons(self, match: Match) -> tuple[dict[str, float], dict[str, float]]:
        """The parts that add up to a match's score, and the factors that then multiply it."""
        number, parts = match.number, {}
        for concept in self._question.concepts:
            evidence = _evidence(self._postings, concept)
            if earned := evidence.most * evidence.earned.get(number, 0):
                spellings = (concept.term, *concept.others)
                term = next(
                    (each for each in spellings if number in self._postings.strengths(each)), concept.term
                )
                parts[term if term == concept.term else f"{term} for {concept.term}"] = earned
        parts["neighbours"] = self._with_context(number) - sum(parts.values())
        parts[self._date.name] = self._date_score(number)
        [(_, passage, terms)] = self._postings.read([number])
        factors = boosts.factors(self._question, passage, terms)
        return {name: value for name, value in parts.items() if value > 1e-9}, factors

    def _own_scores(self) -> dict[int, float]:
        scores: dict[int, float] = {}
        for _, most, earned in sorted(self._words, key=lambda each: -len(each.earned)):
            if not scores:
                scores = {number: most * share for number, share in earned.items()}
                continue
            so_far = scores.get
            for number, share in earned.items():
                scores[number] = so_far(number, 0.0) + most * share
        for number, fit in self._date.earned.items():
            if number in scores or fit == 1:
                scores[number] = scores.get(number, 0.0) + self._date_score(number)
        return scores

    def _closer_look(self, own: dict[int, float], wanted: int) -> list[Match]:
        leaders = heapq.nlargest(wanted, own, key=own.__getitem__)
        # Context lifts only a passage that matches something itself.
        near = {number - offset for number in leaders for offset in _CONTEXT} & own.keys()
        scores = {number: own[number] for number in leaders}
        scores |= {number: self._with_context(number) + self._date_score(number) for number in near}
        matches = []
        for number, passage, terms in self._postings.read(
            heapq.nlargest(wanted, scores, key=scores.__getitem__)
        ):
            boost = math.prod(boosts.factors(self._question, passage, terms).values())
            matches.append(Match(passage, scores[number] * boost, number))
        best: dict[tuple[str, str], Match] = {}
        for match in sorted(matches, key=_best_first):
            best.setdefault((match.passage.id, match.passage.path), match)
        return list(best.values())

    def _with_context(self, number: int) -> float:
        """A neighbour adds much for a concept that the passage lacks, and little for one that it has."""
        total = 0.0
        context = _CONTEXT_OF_ANSWER if number - 1 in self._postings.strengths(ASKS) else _CONTEXT
        for _, most, earned in self._words:
            missing = 1 - earned.get(number, 0.0)
            for offset, weight in context.items():
                if share := earned.get(number + offset):
                    missing *= 1 - weight * share
            total += most * (1 - missing)
        return total

    def _date_score(self, number: int) -> float:
        score = self._date.most * self._date.earned.get(number, 0.0)
        return score if score and any(number in each.earned for each in self._words) else score * _DATE_ALONE


def rank_by_keywords(index: Index, query: Query) -> Ranking:
    search = Search(index, query)
    matches = search.best()
    by_id = {match.passage.id: match for match in reversed(matches)}
    hits = [(match.passage, match.score) for match in matches]
    return Ranking(hits, name="keyword", explain=lambda memory_id: search.reasons(by_id[memory_id]))


def _best_first(match: Match) -> tuple[float, str, int]:
    """Equal scores must not fall in the order of indexing, which a rebuild changes."""
    return -match.score, match.passage.path, match.number


def _evidence(postings: Postings, concept: Concept) -> _Evidence:
    """A passage counts once for a concept, by its best term. No stand-in is worth more than the term."""
    own = postings.strengths(concept.term)
    most = postings.rarity(len(own))
    better: dict[int, float] = {}
    for other, weight in concept.others.items():
        found = postings.strengths(other)
        scale = weight * min(1, postings.rarity(len(found)) / most)
        for number, strength in found.items():
            if (share := scale * strength) > (better.get(number) or own.get(number, 0)):
                better[number] = share
    return _Evidence(concept.term, concept.weight * most, {**own, **better} if better else own)


def _dated(postings: Postings, question: Question) -> _Evidence:
    """What each passage earns for being written in the period that the question names, or close to it."""
    if not question.period:
        return _Evidence("date", 0.0, {})
    fits = {day: fit for day in postings.by_day if (fit := question.period.fit(day))}
    in_period = round(math.fsum(fit * len(postings.by_day[day]) for day, fit in fits.items()))
    most = _DATE_WEIGHT * postings.rarity(in_period)
    earned = {number: fit for day, fit in fits.items() for number in postings.by_day[day]}
    return _Evidence(f"dated {question.period.words}", most, earned)
