"""Tells when two passages say the same, so that a result list shows it once."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from agent_recall_core.text.tokens import STOP_WORDS, in_order, query_terms
from agent_recall_core.types.search import Match, Passage, Query
from agent_recall_rules.language.negation import SIGNS, is_negation

_FOLDED_WITHIN = 10  # Copies score alike, so they stand close together.
_SHARED_AT_LEAST = 0.8
_ALWAYS_TELLING = re.compile(r".*\d.*|none|without|except|unless")
_ORDER_WORDS = frozenset({"before", "after", "from", "than"})


def folded(matches: Sequence[Match], query: Query) -> list[Match]:
    """Each with the ids of later ones that say the same. Those past the limit are left as they are."""
    asked = query_terms(query.text)
    kept: dict[Passage, Match] = {}
    recent: deque[Passage] = deque(maxlen=_FOLDED_WITHIN)
    for place, match in enumerate(matches):
        if original := _original_of(match.passage, recent, asked):
            duplicates = [*kept[original].duplicates, match.passage.id]
            kept[original] = kept[original]._replace(duplicates=duplicates)
        elif len(kept) == query.limit:
            return [*kept.values(), *matches[place:]]
        else:
            kept[match.passage] = match
            recent.append(match.passage)
    return list(kept.values())


def _original_of(passage: Passage, recent: Iterable[Passage], asked: Collection[str]) -> Passage | None:
    for earlier in recent:
        if _repeats(passage, earlier, asked):
            return earlier
    return None


def _repeats(passage: Passage, earlier: Passage, asked: Collection[str]) -> bool:
    """No rule is folded away, and the same words under two headings of one file are about two things."""
    is_other_section = passage.path == earlier.path and passage.title != earlier.title
    if passage.kind == "correction" or passage.project != earlier.project or is_other_section:
        return False
    return _say_the_same(earlier.text, passage.text, asked)


def _say_the_same(first: str, second: str, asked: Collection[str]) -> bool:
    """Whether one text is the other with a few more words: no number, no negation, none that was asked for.

    One word in place of another is a difference, since it may be "tabs" for "spaces".
    """
    ours, theirs = _rough(first), _rough(second)
    if 2 * len(ours & theirs) < min(len(ours), len(theirs)):
        return False
    shorter, longer = sorted((_telling(first), _telling(second)), key=len)
    if not shorter or len(shorter) < _SHARED_AT_LEAST * len(longer):
        return first == second
    matched = 0
    for word, term in longer:
        if matched < len(shorter) and term == shorter[matched][1]:
            matched += 1
        elif term in asked or is_negation(word) or SIGNS & set(word) or _ALWAYS_TELLING.fullmatch(word):
            return False
    return matched == len(shorter)


@lru_cache(maxsize=1024)
def _rough(text: str) -> frozenset[str]:
    """Enough to rule out most pairs, and far cheaper than stemming."""
    return frozenset(text.lower().split() if text.isascii() else text)


@lru_cache(maxsize=1024)
def _telling(text: str) -> list[tuple[str, str]]:
    return [
        token for token in in_order(text.lower()) if token[0] not in STOP_WORDS or token[0] in _ORDER_WORDS
    ]
