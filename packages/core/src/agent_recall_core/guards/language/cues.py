"""Finds the phrases of a vocabulary in a clause."""

from collections.abc import Iterable
from typing import NamedTuple

from agent_recall_core.guards.language.words import Word, word_set

DETERMINERS = word_set("the a an any my our your this that these those some every its their of")
# Words that add nothing to what a clause is about.
FILLER = DETERMINERS | word_set(
    """it them anything something stuff thing ever again anymore here there please just directly yourself
    myself me i you we is are be am do does doing will would should must can to for on in at by from with
    and or nor also too either all own hand manually automatically first now more longer not dont never no
    stop without unless until before ask tell say so ok okay go ahead like one time project repository
    change work code use run want need let leave handle job always only keep what why did who allowed
    permission approval explicitly confirm check get have has under inside into up locally local really
    simply even once today quit avoid nobody used kind whatsoever period"""
)


class Hit(NamedTuple):
    cue: str
    head: range
    size: int


class Cues:
    def __init__(self, cues: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str]]] = {}
        for cue in cues:
            for phrase in cue.partition(" + ")[0].split("|"):
                self._by_first_word.setdefault(phrase.partition(" ")[0].rstrip("$"), []).append((cue, phrase))

    def find(self, words: list[Word]) -> list[Hit]:
        """Where cues overlap the longest wins, so that "force push" is not also "push"."""
        hits = []
        for start, word in enumerate(words):
            for form in sorted(word.forms & self._by_first_word.keys()):
                for cue, phrase in self._by_first_word[form]:
                    end = _phrase_end(words, start, phrase)
                    others = [locate(words, group) for group in cue.split(" + ")[1:]] if end else []
                    if end and all(others):
                        hits.append(Hit(cue, range(start, end), phrase.count(" ") + sum(map(len, others))))
        kept: dict[int, Hit] = {}
        for hit in sorted(hits, key=lambda hit: -hit.size):
            if kept.keys().isdisjoint(hit.head):
                kept.update(dict.fromkeys(hit.head, hit))
        return sorted(set(kept.values()), key=lambda hit: hit.head.start)


def locate(words: list[Word], phrases: str) -> range:
    """Where the first of the `|`-separated phrases stands, or an empty range."""
    present = frozenset().union(*(word.forms for word in words))
    for phrase in phrases.split("|"):
        first = phrase.partition(" ")[0].rstrip("$")
        if first in present:
            for start, word in enumerate(words):
                if first in word.forms and (end := _phrase_end(words, start, phrase)):
                    return range(start, end)
    return range(0)


def _phrase_end(words: list[Word], position: int, phrase: str) -> int:
    for part in phrase.rstrip("$").split():
        while (
            position < len(words) and part not in words[position].forms and words[position].low in DETERMINERS
        ):
            position += 1
        if position >= len(words) or part not in words[position].forms:
            return 0
        position += 1
    return position if phrase[-1] != "$" or has_no_object(words, position) else 0


def has_no_object(words: list[Word], position: int) -> bool:
    """Whether nothing from here on narrows the word before."""
    for word in words[position:]:
        if word.low in ("or", "and", "nor", "unless", "until", "without", "ask"):
            return True
        if not word.is_any(FILLER | _PLACES):
            return False
    return True


_PLACES = word_set(
    """remote origin github git main master develop branch production staging straight upstream behalf end
    machine laptop terminal session shell command tool mine after each every off limits banned forbidden
    done step shop"""
)
