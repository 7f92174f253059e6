"""The tokenizer: finds the words in text of any script, and the terms that search compares."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

MAX_QUERY, MAX_QUERY_TERMS = 4000, 64

# Scripts that put no space between words, or glue particles to them.
_UNSPACED = (
    ("\u0e00", "\u0eff"),  # Thai, Lao
    ("\u1000", "\u109f"),  # Myanmar
    ("\u1780", "\u17ff"),  # Khmer
    ("\u3005", "\u3007"),  # iteration marks
    ("\u3040", "\u30ff"),  # kana
    ("\u3400", "\u9fff"),  # Han
    ("\uac00", "\ud7af"),  # Hangul
    ("\U00020000", "\U000323af"),  # rare Han
)
# A regex over those ranges takes a hook milliseconds to compile, so a stand-in takes each letter's place.
_LETTER, _UNSPACED_LETTER, _ACCENT = "\x80", "\x81", "\x82"
_WORD = re.compile(r"[A-Za-z0-9\x80][A-Za-z0-9\x80\x82]*(?:'[a-z\x80]+|\+\+|#(?!\w))?|\x81+")
_CAMEL_PART = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+"

STOP_WORDS = frozenset(
    """a about after again all also am an and any are as at be been before being but by can could did do does
    doing for from had has have he her here him his how i if in into is it its just me my of on or our
    please she should so some than that the their them then there these they this those to too us was we were
    what when where which who whom why will with would you your i'm i'll i've it's that's let's we're you're
    的 了 是 在 我 你 吗 呢 吧 和 我们 什么 怎么 这个 一下""".split()  # noqa: SIM905
)


def is_unspaced(char: str) -> bool:
    return char >= "\u0e00" and any(low <= char <= high for low, high in _UNSPACED)


def word_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each word, such as "don't" or "C++". A run of unspaced script counts as one."""
    return [word.span() for word in _WORD.finditer(text if text.isascii() else "".join(map(_stand_in, text)))]


def words(text: str) -> list[str]:
    if text.isascii():  # The same, and faster.
        return _WORD.findall(text)
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return [text[start:end] for start, end in word_spans(text)]


def terms(text: str) -> list[str]:
    """Every term to index: stems, parts of identifiers, and unspaced script singly and in pairs."""
    found: list[str] = []
    for word in words(text):
        found += [*word, *pairs(word)] if is_unspaced(word[0]) else _stems(word)
    return found


def keywords(text: str) -> list[str]:
    """The distinct terms that carry meaning, in order."""
    found: list[str] = []
    for word in words(text):
        if is_unspaced(word[0]):
            found += [pair for pair in pairs(word) or [word] if pair not in STOP_WORDS]
        elif word.lower() not in STOP_WORDS:
            found += _stems(word)
    return list(dict.fromkeys(found))


def query_terms(query: str) -> list[str]:
    """The terms that carry a query's meaning, or its stop words if it has no others."""
    text = query[:MAX_QUERY]
    return (keywords(text) or list(dict.fromkeys(terms(text))))[:MAX_QUERY_TERMS]


def in_order(text: str) -> list[tuple[str, str]]:
    """Each term to search for after the word that it comes from, with stop words and repeats."""
    found: list[tuple[str, str]] = []
    for word in words(text):
        if is_unspaced(word[0]):
            found += [(pair, pair) for pair in pairs(word) or [word]]
        else:
            found += [pair for pair in zip(_forms(word), _stems(word), strict=True) if pair[1]]
    return found


def stems_of(lower_case: list[str]) -> list[str]:
    # A stemmer must not be shared between threads, and making one is cheap.
    stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(lower_case)
    return stems


def overlap(first: Iterable[str], second: Iterable[str]) -> float:
    """The Dice coefficient of two sets of terms: 0 for disjoint, 1 for equal."""
    left, right = set(first), set(second)
    return 2 * len(left & right) / (len(left) + len(right)) if left and right else 0.0


def estimate_tokens(text: str) -> int:
    """A model's tokens, roughly: four characters each, or one of an unspaced script."""
    unspaced = 0 if text.isascii() else sum(map(is_unspaced, text))
    return unspaced + (len(text) - unspaced + 3) // 4


def pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]


@lru_cache(maxsize=50_000)
def _stand_in(char: str) -> str:
    if char.isascii():
        return char
    is_accent = unicodedata.category(char).startswith("M")
    if not (is_accent or char.isalnum()):
        return " "
    return _UNSPACED_LETTER if is_unspaced(char) else _ACCENT if is_accent else _LETTER


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(stem.replace("'", "") for stem in stems_of([_fold(form) for form in _forms(word)]))


def _forms(word: str) -> list[str]:
    """A word, and its parts if it is in camel case."""
    is_camel_case = word.isascii() and not (word[1:].islower() or word.isupper())
    parts = re.findall(_CAMEL_PART, word) if is_camel_case else []
    return [word, *parts] if len(parts) > 1 else [word]


def _fold(word: str) -> str:
    """Drop case and Latin accents."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFD", word.casefold())
    return "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")
