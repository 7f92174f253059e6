"""Tables of words and phrases, and how to find their entries in a list of words."""

Phrase = tuple[str, ...]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def phrases(text: str) -> list[Phrase]:
    """Phrases that are parted by `|`."""
    return [tuple(phrase.split()) for phrase in text.split("|")]


def opening(words: list[str], among: list[Phrase]) -> Phrase:
    """The longest of the phrases that the words begin with, or an empty one."""
    alike = [phrase for phrase in among if phrase[0] == words[0]] if words else []
    return max((phrase for phrase in alike if tuple(words[: len(phrase)]) == phrase), key=len, default=())


def ending(words: list[str], among: list[Phrase]) -> Phrase:
    return max((phrase for phrase in among if tuple(words[-len(phrase) :]) == phrase), key=len, default=())


def contains(words: list[str], among: list[Phrase]) -> bool:
    text = f" {' '.join(words)} "
    return any(f" {' '.join(phrase)} " in text for phrase in among)


def without(words: list[str], among: list[Phrase]) -> list[str]:
    kept = []
    at = 0
    while at < len(words):
        length = len(opening(words[at:], among))
        if not length:
            kept.append(words[at])
        at += length or 1
    return kept
