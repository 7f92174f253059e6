"""Looks up whole phrases, whatever their inflection.

A phrase is written as slots with spaces between them. `a|b` is either word, `[a]` may be absent, and a
hyphen stands for a space inside one choice: `turn-off|disable [git] hook`.
"""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

import Stemmer

Value = TypeVar("Value")

_DETERMINERS = frozenset(("the", "a", "an", "my", "our", "your"))
_INNER_HYPHEN = re.compile(r"(?<=[\w:])-(?=[\w*])")


class Normalizer:
    """Gives wordings that mean the same one key: stems and usual synonyms, without determiners."""

    def __init__(self, synonyms: Iterable[tuple[str, str]]) -> None:
        self._stemmer = Stemmer.Stemmer("english")
        self._keys: dict[str, str] = {}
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
                elif "'" not in other:
                    self._usual_stems.setdefault(stems, usual_stems)

    def usual(self, word: str) -> str:
        """The usual spelling of a word, in lower case."""
        return self._usual.get(word.lower(), word.lower())

    def key(self, text: str) -> str:
        key = f" {' '.join(filter(None, map(self._word_key, text.split())))} "
        for phrase, usual in self._usual_phrases.items():
            if phrase in key:
                key = key.replace(phrase, usual)
        return key.strip()

    def traces(self, stem: str) -> list[str]:
        """Text of which a phrase holds at least one, if it can give this stem."""
        return [each[:-1] if len(each) > 2 else each for each in (stem, *self._spellings.get(stem, ()))]

    def _word_key(self, word: str) -> str:
        if word not in self._keys:
            spelling = self.usual(word)
            stems = self._stems("someone's" if spelling.endswith("'s") else spelling).split()
            usual = [self._usual_stems.get(stem, stem) for stem in stems if stem not in _DETERMINERS]
            self._keys[word] = " ".join(usual)
        return self._keys[word]

    def _stems(self, text: str) -> str:
        words = _INNER_HYPHEN.sub(" ", text).split()
        return " ".join(map(self._stem, words))

    def _stem(self, word: str) -> str:
        is_adverb = word.endswith("ly") and len(word) > 5  # "Really" is a filler, and "real" is not.
        stem: str = word if is_adverb or not word.isalpha() else self._stemmer.stemWord(word)
        return stem


class Phrases(Generic[Value]):
    """A phrase is spelled out only once a key might match it, since a hook may be waiting."""

    def __init__(self, entries: Iterable[tuple[str, Value]], normalizer: Normalizer) -> None:
        self._entries = [(phrase.lower(), value) for phrase, value in entries]
        self._normalizer = normalizer
        self._holders: dict[str, set[int]] = {}

    def find(self, key: str) -> list[Value]:
        """The values of the phrases that match the whole key."""
        stems = key.split()
        candidates = set(range(len(self._entries))) if not stems else self._holding(stems[0])
        for stem in stems[1:]:
            candidates = candidates and candidates & self._holding(stem)
        entries = [self._entries[position] for position in sorted(candidates)]
        return [value for phrase, value in entries if self._matches(phrase, key)]

    def _holding(self, stem: str) -> set[int]:
        if stem not in self._holders:
            self._holders[stem] = {
                position
                for trace in self._normalizer.traces(stem)
                for position, (phrase, _) in enumerate(self._entries)
                if trace in phrase
            }
        return self._holders[stem]

    def _matches(self, phrase: str, key: str) -> bool:
        remainders = {f"{key} ".lstrip()}
        for slot in phrase.split():
            after = set(remainders) if slot.startswith("[") else set()
            for choice in slot.strip("[]").split("|") if any(remainders) else ():
                start = f"{self._normalizer.key(choice)} ".lstrip()
                after.update(rest.removeprefix(start) for rest in remainders if rest.startswith(start))
            if not after:
                return False
            remainders = after
        return "" in remainders
