"""Chooses the few texts that are worth comparing with one, so that no step compares all with all."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Sequence

from agent_recall_core.text.tokens import keywords, overlap
from agent_recall_rules.comparison.opposites import families
from agent_recall_rules.ledger.rule import Rule

_MOST = 8
# A term that more texts hold says nothing of their subject, though it can still narrow a choice.
_COMMON = 200
_TERMS_FOLLOWED = 6


class SimilarTexts:
    """An inverted index of texts, each given as its terms and known by its place in the list."""

    def __init__(self, texts: Sequence[Collection[str]]) -> None:
        self._texts = texts
        self._holders: defaultdict[str, set[int]] = defaultdict(set)
        for place, terms in enumerate(texts):
            for term in terms:
                self._holders[term].add(place)

    def of(self, terms: Collection[str]) -> list[int]:
        """The texts that share the most with these terms, and the rarest of them, in their own order."""
        holders = sorted((self._holders[term] for term in sorted(terms) if term in self._holders), key=len)
        rare = [each for each in holders[:_TERMS_FOLLOWED] if len(each) <= _COMMON]
        found: set[int] = set()
        for start in rare or holders[:1]:
            found.update(self._narrowed(start, holders))
        closest = heapq.nsmallest(_MOST, found, key=lambda at: (-overlap(terms, self._texts[at]), at))
        return sorted(closest)

    def of_each(self) -> list[list[int]]:
        """For each text the others that it is near to, or that are near to it."""
        near: list[set[int]] = [set() for _ in self._texts]
        for place, terms in enumerate(self._texts):
            for other in self.of(terms):
                if other != place:
                    near[place].add(other)
                    near[other].add(place)
        return [sorted(others) for others in near]

    def _narrowed(self, places: set[int], holders: Sequence[set[int]]) -> list[int]:
        """Narrow the texts down to those that have the other terms too, and then to the shortest."""
        for others in holders:
            if len(places) <= _MOST:
                break
            if len(both := places & others) > 1:  # A single one may be the very text that we started from.
                places = both
        return heapq.nsmallest(_MOST, places, key=lambda at: (len(self._texts[at]), at))


def terms_of(text: str, more: Collection[str] = ()) -> set[str]:
    """A text's keywords, and a term for each family of tools in it: "pnpm" shares one with "yarn"."""
    terms = {*keywords(text), *more}
    marks = {f"#{number}" for number, family in enumerate(families()) if not family.names.isdisjoint(terms)}
    return terms | marks or {text}


def of_rules(rules: Sequence[Rule]) -> SimilarTexts:
    return SimilarTexts([terms_of(rule.text, rule.keywords) for rule in rules])
