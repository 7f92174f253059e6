"""Prepares text for Postgres's English parser, which stems well but cannot split Chinese or identifiers.

Machines on different releases must agree on the terms in the mirror, so a test pins them.
"""

import re
import unicodedata
from collections.abc import Iterator

from agent_recall_core.text.tokens import is_unspaced, pairs, words

# In the mirror a word ends at an apostrophe, a Hebrew or Arabic vowel sign, or an iteration mark.
_BREAK = re.compile("['’\u0591-\u05c7\u064b-\u065f]|([々〆〇]+)")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_WORD = 100


def of_passage(text: str) -> str:
    return " ".join(_words(text, single_characters=True))


def of_query(text: str) -> str:
    return " ".join(_words(text, single_characters=False))


def _words(text: str, single_characters: bool) -> Iterator[str]:
    unaccented = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    for word in words(_BREAK.sub(r" \1 ", unaccented)):
        if is_unspaced(word[0]):
            forms = pairs(word)
            forms += word if single_characters or not forms else ""
        else:
            parts = _PART.findall(word) if word.isascii() else []
            forms = [word, *parts] if len(parts) > 1 else [word]
        yield from (_plain(form.casefold()[:_LONGEST_WORD]) for form in forms)


def _plain(word: str) -> str:
    """In hexadecimal unless it is ASCII letters and digits: the parser's view of others depends on locale."""
    return word if word.isascii() and word.isalnum() else f"x0{word.encode().hex()}"
