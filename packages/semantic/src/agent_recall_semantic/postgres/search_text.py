"""Prepares text for Postgres's English parser, which stems well but cannot split Chinese or identifiers.

It is apart from the local index's tokenizer on purpose: that may change with any release, whereas machines
on different releases must agree on the terms in the mirror.
"""

import re
import unicodedata
from collections.abc import Iterator

# Thai and Lao, Myanmar, Khmer, kana, Han and Hangul.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af"
)
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # Their vowel signs are no letters to `\w`.
_WORD = re.compile(rf"([{_UNSPACED}]+)|(?:[^\W_{_UNSPACED}]|[{_INDIC}])+(?:\+\+|#(?!\w))?")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_WORD = 100


def of_passage(text: str) -> str:
    return " ".join(_words(text, single_characters=True))


def of_query(text: str) -> str:
    return " ".join(_words(text, single_characters=False))


def _words(text: str, single_characters: bool) -> Iterator[str]:
    unaccented = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    for match in _WORD.finditer(unaccented):
        word = match[0]
        if match[1]:
            forms = [word[start : start + 2] for start in range(len(word) - 1)]
            forms += word if single_characters or not forms else ""
        else:
            parts = _PART.findall(word) if word.isascii() else []
            forms = [word, *parts] if len(parts) > 1 else [word]
        yield from (_plain(form.casefold()[:_LONGEST_WORD]) for form in forms)


def _plain(word: str) -> str:
    """In hexadecimal unless it is ASCII letters and digits: the parser's view of others depends on locale."""
    return word if word.isascii() and word.isalnum() else f"x0{word.encode().hex()}"
