"""Reads a sentence as the model sees it: plain words, punctuation, and a placeholder for each name."""

import re
import unicodedata
from functools import lru_cache

from agent_recall_core.text.tokens import is_unspaced
from agent_recall_rules.capture.lexicon import SPELLING, TOOLS, WORD_CLASS

_PIECE = re.compile(r"""`[^`]+`|"[^"]+"|(?:[.~/*@$]+|--?)?\w[\w./*@=:'+-]*|\S""")
_SAME_MARK = str.maketrans("’‘“”「」«»。、—–؟", '\'\'"""""".,--?')


def tokenize(text: str) -> list[str]:
    """Lower-case words without apostrophes, single characters of unspaced scripts, and placeholders."""
    if not text.isascii():
        text = "".join(map(_spaced, unicodedata.normalize("NFKC", text).translate(_SAME_MARK)))
    found: list[str] = []
    for piece in _PIECE.findall(text):
        found += [SPELLING.get(token, token) for token in _tokens(piece)]
    found = _with_cues_joined(found)
    # A final stop says how tidy the writer is, and nothing of what they mean.
    return found[:-1] if found[-1:] == ["."] else found


@lru_cache(maxsize=4_096)
def _spaced(char: str) -> str:
    if is_unspaced(char):
        return f" {char} "
    # A combining mark would cut a word in pieces, and a lone surrogate cannot be encoded.
    return "" if unicodedata.category(char).startswith(("M", "Cs")) else char


def _with_cues_joined(tokens: list[str]) -> list[str]:
    """Put the characters of a word such as 以后 together again, so that it has its class."""
    joined: list[str] = []
    for token in tokens:
        if joined and joined[-1] + token in WORD_CLASS and is_unspaced(token[0]):
            joined[-1] += token
        else:
            joined.append(token)
    return joined


def _tokens(piece: str) -> list[str]:
    if len(piece) == 1:
        return ["<number>" if piece.isdigit() else piece.lower()]
    if piece[0] == '"':
        return ["<quote>"]
    if piece[0] == "`":
        first, _, rest = piece.strip("` ").partition(" ")
        return ["<tool>" if first in TOOLS else "<command>" if rest else _placeholder(first) or "<name>"]
    word = piece.rstrip(".:'-")
    placeholder = _placeholder(word)
    parts = [placeholder] if placeholder else word.lower().replace("'", "").replace("/", " / ").split("-")
    return [*" ".join(parts).split(), *piece[len(word) :][:1].strip("'")]


def _placeholder(word: str) -> str:
    if word.lower() in TOOLS:
        return "<tool>"
    if word.isalpha():
        return "" if word[1:].islower() or word.isupper() or len(word) == 1 else "<name>"
    if word.startswith("-"):
        return "<flag>"
    if word[:1].isdigit():
        return "<number>"
    if word.endswith(("/", "*")) or word.startswith((".", "*", "~")):
        return "<folder>"
    if "." in word or "/" in word:
        return "" if word.lower() in ("e.g", "i.e", "and/or") else "<file>"
    return "" if word.replace("'", "").replace("-", "").isalpha() else "<name>"
