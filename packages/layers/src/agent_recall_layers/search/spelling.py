"""Guesses what a word that no memory holds was meant to be."""

from agent_recall_core.text.tokens import stems_of
from agent_recall_layers.search.postings import Postings

_SHORTEST, _LONGEST = 5, 30
_TWO_SLIPS_FROM = 8
_MOST_GUESSES = 3
_WEIGHT = 0.7
"""Of a guess that is one slip away. Many a rare word is two slips from another, so that counts half."""


def guesses(postings: Postings, word: str, stem: str) -> dict[str, float]:
    """Terms and phrases of the store that are close to a word, each with its weight."""
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha()):
        return {}
    # Hardly anyone gets the first letter wrong, except by swapping it with the second.
    known = [term for initial in dict.fromkeys(stem[:2]) for term in postings.vocabulary(initial)]
    if stem in known:  # It is a real word, in another project.
        return {}
    found = _misspelt(word.lower(), stem, known) or _run_together(postings, word.lower())
    return {term: _WEIGHT / slips for term, slips in sorted(found.items())[:_MOST_GUESSES]}


def _misspelt(word: str, stem: str, known: list[str]) -> dict[str, int]:
    """The closest known terms, with the number of slips."""
    from rapidfuzz import process  # Most queries need none of this, and it is slow to import.
    from rapidfuzz.distance import OSA

    allowed = 2 if len(word) >= _TWO_SLIPS_FROM else 1
    slips = {
        term: distance
        for form in (word, stem)
        for term, distance, _ in process.extract(
            form, known, scorer=OSA.distance, score_cutoff=allowed, limit=20
        )
        if distance and term.isalpha() and len(term) > 3 * distance - 1
    }
    # A slip in the ending keeps the stemmer from taking it off: "authenticaton".
    slips |= dict.fromkeys(set(_respelt_stems(word)).intersection(known), 1)
    return {term: distance for term, distance in slips.items() if distance == min(slips.values())}


def _respelt_stems(word: str) -> list[str]:
    """The stems of every spelling that is one slip away."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    spellings = []
    for place in range(1, len(word) + 1):
        head, tail = word[:place], word[place:]
        spellings += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        spellings += [head + letter + rest for letter in letters for rest in (tail, tail[1:])]
    return stems_of(spellings)


def _run_together(postings: Postings, word: str) -> dict[str, int]:
    """Two words that were typed as one: "ratelimit"."""
    halves = (stems_of([word[:cut], word[cut:]]) for cut in range(3, len(word) - 2))
    return {phrase: 1 for phrase in map(" ".join, halves) if postings.strengths(phrase)}
