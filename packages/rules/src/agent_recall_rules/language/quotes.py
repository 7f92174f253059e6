"""Finds quotes of a text in another, whatever became of its case, spacing and punctuation on the way."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from agent_recall_core.text.tokens import is_unspaced, word_spans

_NO_ENDINGS = str.maketrans("'+#", "   ")
_LABEL = re.compile(
    r"(?i)\W*(?:\d+[.)]\W+)?(?:(?:decision|decided|决定|决策|q|a|the user asked)\**[:：]\W*)?"
)
_CUT = "…"
_FEWEST_WORDS_BEFORE_A_CUT = 6


def quotable_spans(text: str) -> Iterator[tuple[int, int]]:
    """A quote may stop before the ending of "Alice's", or at any character of an unspaced script."""
    for start, end in word_spans(text.translate(_NO_ENDINGS)):
        yield from pairwise(range(start, end + 1)) if is_unspaced(text[start]) else [(start, end)]


def words_of(text: str) -> list[str]:
    return [text[start:end].casefold() for start, end in quotable_spans(text)]


def unlabelled(line: str) -> str:
    """The line without its bullet, and without a label of ours such as "Decision:"."""
    return _LABEL.sub("", line, count=1)


class Phrases:
    def __init__(self, texts: Iterable[str]) -> None:
        self._by_opening: defaultdict[tuple[str, ...], list[list[str]]] = defaultdict(list)
        self._anchors: set[str] = set()
        for text in dict.fromkeys(texts):
            words = words_of(text)
            if text.endswith(_CUT) and len(words) > _FEWEST_WORDS_BEFORE_A_CUT:
                words.pop()  # It may be half a word.
            if words:
                self._by_opening[tuple(words[:2])].append(words)
                self._anchors.add(max(words[:_FEWEST_WORDS_BEFORE_A_CUT], key=len))

    def occur_in(self, text: str) -> bool:
        return any(self._spans(text))

    def cut_from(self, text: str) -> str:
        """The text with an ellipsis in place of each quote."""
        for start, end in reversed(list(self._spans(text))):
            text = text[:start] + _CUT + text[end:].removeprefix(_CUT)
        return text

    def drop_lines_from(self, text: str) -> str:
        """The text without the lines that hold nothing but a quote."""
        for start, end in reversed(list(self._spans(text))):
            before, line_break, left = text[:start].rpartition("\n")
            right, _, after = text[end:].partition("\n")
            if not words_of(unlabelled(left) + right):
                is_paragraph = before.endswith("\n") or not before
                text = before + line_break + (after.removeprefix("\n") if is_paragraph else after)
        return text

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        folded = text.casefold()
        if not any(anchor in folded for anchor in self._anchors):
            return
        spans, words = list(quotable_spans(text)), words_of(text)
        cuts = {place for place, (_, end) in enumerate(spans) if text.startswith(_CUT, end)}
        place = 0
        while place < len(words):
            candidates = [
                *self._by_opening.get((words[place],), ()),
                *self._by_opening.get(tuple(words[place : place + 2]), ()),
            ]
            length = max((_quoted(phrase, words, place, cuts) for phrase in candidates), default=0)
            if length:
                yield spans[place][0], spans[place + length - 1][1]
            place += length or 1


def _quoted(phrase: list[str], words: list[str], start: int, cuts: set[int]) -> int:
    """How many words from `start` on quote the phrase: all of it, or its opening up to an ellipsis."""
    for offset, expected in enumerate(phrase):
        place = start + offset
        if place == len(words):
            return 0
        if place in cuts and offset >= _FEWEST_WORDS_BEFORE_A_CUT and expected.startswith(words[place]):
            return offset + 1
        if words[place] != expected:
            return 0
    return len(phrase)
