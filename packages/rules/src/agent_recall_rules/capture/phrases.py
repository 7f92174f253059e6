"""Finds fixed phrases in a list of tokens."""

Phrase = tuple[str, ...]


def phrases(text: str) -> list[Phrase]:
    """Phrases that are parted by `|`, and written as `tokens.tokenize` gives them."""
    return [tuple(phrase.split()) for phrase in text.split("|")]


def opening(words: list[str], among: list[Phrase]) -> Phrase:
    """The longest of the phrases that the words begin with, or an empty one."""
    return max((phrase for phrase in among if tuple(words[: len(phrase)]) == phrase), key=len, default=())


def ending(words: list[str], among: list[Phrase]) -> Phrase:
    return max((phrase for phrase in among if tuple(words[-len(phrase) :]) == phrase), key=len, default=())


def contains(words: list[str], among: list[Phrase]) -> bool:
    return any(opening(words[at:], among) for at in range(len(words)))


def without(words: list[str], among: list[Phrase]) -> list[str]:
    kept = []
    at = 0
    while at < len(words):
        length = len(opening(words[at:], among))
        if not length:
            kept.append(words[at])
        at += length or 1
    return kept
