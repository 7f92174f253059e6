"""Asks the vocabulary what part a run of words is_phrase."""

from collections.abc import Iterator
from typing import NamedTuple

from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.compile.words import Words
from agent_recall_rules.language.negation import is_negation

_LONGEST_PHRASE = 8


class FrameMatch(NamedTuple):
    """A frame around some words."""

    role: str
    opening: Words
    gap: Words


class Grammar:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._openings: dict[Words, dict[str, int]] = {}

    def key(self, words: Words) -> str:
        return self.vocabulary.normalizer.key(" ".join([word.text for word in words]))

    def is_phrase(self, words: Words, *roles: str) -> bool:
        """Whether the words, all of them, are a phrase with one of these roles."""
        return not set(roles).isdisjoint(self._roles(words))

    def opening(self, words: Words, *roles: str) -> int:
        """The length of the longest such phrase that the words start with, or 0."""
        head = words[:_LONGEST_PHRASE]
        if head not in self._openings:
            self._openings[head] = dict(self._opening_roles(head))
        return max(self._openings[head].get(role, 0) for role in roles)

    def _opening_roles(self, words: Words) -> Iterator[tuple[str, int]]:
        for size in range(1, len(words) + 1):
            if words[size - 1].quoted:
                return
            yield from ((role, size) for role in self._roles(words[:size]))
            # The last word is left out, since it may make a synonym with the next.
            if not self.vocabulary.roles.may_start_with(self.key(words[: size - 1])):
                return

    def _roles(self, words: Words) -> list[str]:
        key = "" if any(word.quoted for word in words) else self.key(words)
        roles = self.vocabulary.roles.find(key) if key else []
        return [*roles, "negation"] if len(words) == 1 and is_negation(words[0].plain) else roles

    def after(self, words: Words, *roles: str) -> Words | None:
        """What follows such a phrase, if the words start with one."""
        size = self.opening(words, *roles)
        return words[size:] if size else None

    def spans(self, words: Words, *roles: str) -> Iterator[tuple[int, int]]:
        """The start and the end of each such phrase."""
        start = 0
        while start < len(words):
            size = self.opening(words[start:], *roles) if self.key(words[start : start + 1]) else 0
            if size:
                yield start, start + size
            start += size or 1

    def has(self, words: Words, *roles: str) -> bool:
        return any(self.spans(words, *roles))

    def without(self, words: Words, *roles: str) -> Words:
        for start, end in reversed(list(self.spans(words, *roles))):
            words = words[:start] + words[end:]
        return words

    def without_motive(self, words: Words) -> Words:
        """Without an ending such as "just to get it green", which gives a temptation and not a condition."""
        for at, word in enumerate(words):
            if word.plain in ("even", "just", "to", "as", "like") and any(
                fit.role == "motive" for fit in self.frames(words[at:])
            ):
                return words[:at]
        return words

    def bare(self, words: Words) -> Words:
        """Without determiners."""
        return tuple(word for word in words if word.quoted or self.key((word,)))

    def frames(self, words: Words) -> list[FrameMatch]:
        """Each frame that fits around the words."""
        quoted = [at for at, word in enumerate(words) if word.quoted]
        first_quoted, last_quoted = (quoted[0], quoted[-1]) if quoted else (len(words), -1)
        openings = [
            (frame, start)
            for start in range(min(first_quoted, _LONGEST_PHRASE) + 1)
            for frame in self.vocabulary.openings.find(self.key(words[:start]))
        ]
        found = []
        for end in range(max(last_quoted + 1, len(words) - _LONGEST_PHRASE), len(words) + 1):
            closed = set(self.vocabulary.closings.find(self.key(words[end:])))
            found += [
                FrameMatch(frame.role, words[:start], words[start:end])
                for frame, start in openings
                if frame in closed and start <= end
            ]
        return found
