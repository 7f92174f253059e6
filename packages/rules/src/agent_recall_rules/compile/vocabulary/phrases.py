"""Looks up whole phrases, whatever their inflection.

A phrase is written as slots with spaces between them. `a|b` is either word, `[a]` may be absent, and a
hyphen stands for a space inside one choice: `turn-off|disable [git] hook`.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Generic, TypeVar

import Stemmer

Value = TypeVar("Value")

_CACHE_SIZE = 20_000
_DETERMINERS = frozenset(("the", "a", "an", "my", "our", "your"))
_WORD_BREAKS = str.maketrans("|[]-", "    ")
_INNER_HYPHEN = re.compile(r"(?<=[\w:])-(?=[\w*])")


class Normalizer:
    """Gives wordings that mean the same one key: stems and usual synonyms, without determiners."""

    def __init__(self, synonyms: Iterable[tuple[str, str]]) -> None:
        self._stemmer = Stemmer.Stemmer("english")
        self.key = lru_cache(_CACHE_SIZE)(self._key)
        self._word_key = lru_cache(_CACHE_SIZE)(self._normalize)
        self._usual: dict[str, str] = {}
        self._usual_stems: dict[str, str] = {}
        self._usual_phrases: dict[str, str] = {}
        self._spellings: dict[str, list[str]] = {}
        for usual, others in synonyms:
            usual_stems = self._stems(usual)
            for other in map(str.strip, others.lower().split(",")):
                stems = self._stems(other)
                self._usual.setdefault(other, usual)
                self._spellings.setdefault(usual_stems, []).append(stems.partition(" ")[0])
                if " " in stems:
                    self._usual_phrases.setdefault(f" {stems} ", f" {usual_stems} ")
                elif "'" not in other and " " not in usual:  # The stem of "thats" is not "that is".
                    self._usual_stems.setdefault(stems, usual_stems)

    def usual(self, word: str) -> str:
        """The usual spelling of a word, in lower case."""
        return self._usual.get(word.lower(), word.lower())

    def _key(self, text: str) -> str:
        key = f" {' '.join(filter(None, map(self._word_key, text.split())))} "
        for phrase, usual in self._usual_phrases.items():
            if phrase in key:
                key = key.replace(phrase, usual)
        return key.strip()

    def traces(self, stem: str) -> list[str]:
        """Text of which a phrase holds at least one, if it can give this stem."""
        return [each[:-1] if len(each) > 2 else each for each in (stem, *self._spellings.get(stem, ()))]

    def _normalize(self, word: str) -> str:
        spelling = self.usual(word)
        stems = self._stems("someone's" if spelling.endswith("'s") else spelling).split()
        return " ".join(self._usual_stems.get(stem, stem) for stem in stems if stem not in _DETERMINERS)

    def _stems(self, text: str) -> str:
        words = (_INNER_HYPHEN.sub(" ", text) if "-" in text else text).split()
        return " ".join(map(self._stem, words))

    def _stem(self, word: str) -> str:
        is_adverb = word.endswith("ly") and len(word) > 5  # "Really" is a filler, and "real" is not.
        is_kept = is_adverb or word.endswith(("ours", "ional"))  # "Optional" is no form of "option".
        stem: str = word if is_kept or not word.isalpha() else self._stemmer.stemWord(word)
        return stem


class Phrases(Generic[Value]):
    """A phrase is normalized only once a key might match it, since a hook may be waiting."""

    def __init__(self, entries: Iterable[tuple[str, Value]], normalizer: Normalizer) -> None:
        self._entries = [(phrase.lower(), value) for phrase, value in entries]
        self._words = [f" {phrase} ".translate(_WORD_BREAKS) for phrase, _ in self._entries]
        self._normalizer = normalizer
        self.find = lru_cache(_CACHE_SIZE)(self._find)
        self._holding = lru_cache(_CACHE_SIZE)(self._search)
        self._starts = cache(self._parse)

    def _find(self, key: str) -> list[Value]:
        """The values of the phrases that match the whole key."""
        holders = [self._holding(stem) for stem in key.split()]
        candidates = set.intersection(*holders) if holders else range(len(self._entries))
        entries = [self._entries[position] for position in sorted(candidates)]
        return [value for phrase, value in entries if self._matches(phrase, key)]

    def may_start_with(self, key: str) -> bool:
        return not key or bool(set.intersection(*map(self._holding, key.split())))

    def _search(self, stem: str) -> set[int]:
        """The positions of the phrases that may hold a stem."""
        positions: set[int] = set()
        for trace in self._normalizer.traces(stem):
            # A word starts with its stem, and a stem of one letter is the whole word.
            start = (f" {trace} " if len(trace) == 1 else f" {trace}").translate(_WORD_BREAKS)
            positions.update([at for at, words in enumerate(self._words) if start in words])
        return positions

    def _matches(self, phrase: str, key: str) -> bool:
        remainders = [f"{key} ".lstrip()]
        slots = phrase.split()
        optional = phrase.count("[") + sum(map(_DETERMINERS.__contains__, phrase.replace("|", " ").split()))
        if len(slots) - optional > len(key.split()):  # Most fail here, before any slot is parsed.
            return False
        for slot in slots:
            starts = self._starts(slot)
            remainders = [
                rest[len(start) :] for rest in remainders for start in starts if rest.startswith(start)
            ]
            if not remainders:
                return False
        return "" in remainders

    def _parse(self, slot: str) -> set[str]:
        """The key of each choice, with a space after it. That of an absent one is empty."""
        choices = slot.strip("[]").split("|") + [""] * slot.startswith("[")
        return {f"{self._normalizer.key(choice)} ".lstrip() for choice in choices}
