"""Finds the phrases of a vocabulary in a clause."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from agent_recall_core.guards.language.words import Word, word_set

DETERMINERS = word_set("the a an any my our your this that these those some every its their of")
NEGATIONS = word_set("dont never not no stop avoid quit nothing nobody neither none zero")
PREPOSITIONS = word_set("to for on in at by from with under inside into within against through onto")
# Words that add nothing to what a clause is about.
FILLER = (DETERMINERS | NEGATIONS | PREPOSITIONS) | word_set(
    """it them they anything something stuff thing ever again anymore here there please just directly
    yourself myself ourselves me i you we us is are be been being am was do does doing done will would
    should must can may and or nor also too either all own hand manually automatically first now more
    longer without unless until before ask tell say said so ok okay go ahead like one time project
    repository change work code use run want need let leave handle job always only keep what why did who
    allowed permission approval explicitly confirm check get got have has up locally local really simply
    even once today used kind whatsoever period try supposed business yours mine ours place seriously
    absolutely definitely strictly circumstance reason anywhere everywhere around out another onwards
    forward future sort else itself completely entirely randomly blindly silently whatever think about
    call reach resort see dare each way exception rule given could thanks generally basically still
    already happen gonna going last year month week ago ages cut somewhere behind btw fyi lol oh hey
    anyway actually whenever"""
)
# Where an action takes place, which does not narrow it as an object does.
_PLACES = word_set(
    """remote origin github git main master develop trunk branch production staging straight upstream behalf
    end machine laptop terminal session shell command tool off step shop task finish initiative accord
    environment npm pypi registry shared feature turn pipeline human bot team binary cli executable"""
)
_CLAUSE_ENDS = word_set("or and nor unless until without before after when while if")


PURPOSES = word_set(
    "make get fix pass silence debug hide avoid see check save force keep satisfy speed solve fit match"
)


class Hit(NamedTuple):
    cue: str
    parts: tuple[range, ...]

    @property
    def head(self) -> range:
        return self.parts[0]

    @property
    def positions(self) -> list[int]:
        return sorted({position for part in self.parts for position in part})


class Cues:
    def __init__(self, cues: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str]]] = {}
        for cue in cues:
            for phrase in cue.partition(" - ")[0].partition(" + ")[0].split("|"):
                self._by_first_word.setdefault(_first_word(phrase), []).append((cue, phrase))

    def find(self, words: list[Word]) -> list[Hit]:
        """Where cues overlap the longest wins, so that "force push" is not also "push"."""
        hits = [
            hit
            for start, word in enumerate(words)
            for form in sorted(word.forms & self._by_first_word.keys())
            for cue, phrase in self._by_first_word[form]
            if (hit := _hit(words, start, cue, phrase))
        ]
        return [hit for hit in hits if not any(outweighs(other, hit) for other in hits)]


def outweighs(hit: Hit, other: Hit) -> bool:
    return len(hit.positions) > len(other.positions) and not set(hit.positions).isdisjoint(other.head)


def locate(words: list[Word], phrases: str) -> range:
    """Where the first of the `|`-separated phrases stands, or an empty range."""
    return next(iter(locate_all(words, phrases)), range(0))


def locate_all(words: list[Word], phrases: str) -> list[range]:
    index = _index(phrases)
    return [
        range(start, end)
        for start, word in enumerate(words)
        for form in sorted(word.forms)
        for phrase in index.get(form, ())
        if (end := _phrase_end(words, start, phrase))
    ]


def is_light(word: Word) -> bool:
    return word.is_stance or (word.is_any(FILLER) and not word.is_quoted)


def has_no_object(words: list[Word], position: int) -> bool:
    """Whether nothing from here on narrows the word before."""
    for word, following in pairwise([*words[position:], Word(".")]):
        if word.low in _CLAUSE_ENDS or (word.low == "to" and following.low in PURPOSES):
            return True
        if not (is_light(word) or word.is_any(_PLACES)):
            return False
    return True


def _hit(words: list[Word], start: int, cue: str, phrase: str) -> Hit | None:
    head = range(start, _phrase_end(words, start, phrase))
    wanted, _, unwanted = cue.partition(" - ")
    if not head or (unwanted and locate(words, unwanted)):
        return None
    parts = [head]
    for group in wanted.split(" + ")[1:]:
        spans = [span for span in locate_all(words, group) if span.start not in head]
        if not spans:
            return None
        parts.append(min(spans, key=lambda span: (abs(span.start - start), -len(span))))
    return Hit(cue, tuple(parts))


@lru_cache(maxsize=1024)
def _index(phrases: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for phrase in phrases.replace("\n", "|").split("|"):
        index.setdefault(_first_word(phrase.strip()), []).append(phrase)
    return index


def _first_word(phrase: str) -> str:
    return phrase.partition(" ")[0].rstrip("$")


def _phrase_end(words: list[Word], position: int, phrase: str) -> int:
    for part in phrase.rstrip("$").split():
        while (
            position < len(words) and part not in words[position].forms and words[position].low in DETERMINERS
        ):
            position += 1
        if position >= len(words) or part not in words[position].forms:
            return 0
        position += 1
    return position if not phrase.endswith("$") or has_no_object(words, position) else 0
