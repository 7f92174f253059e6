"""Reads a sentence as the model sees it: plain words, punctuation, and a placeholder for each name."""

import unicodedata

from agent_recall_core.text.tokens import is_unspaced
from agent_recall_rules.capture.lexicon import SPELLING, TOOLS, WORD_CLASS
from agent_recall_rules.language.tokens import token_spans

_SAME_MARK = str.maketrans("’‘“”「」«»。、—–؟", '\'\'"""""".,--?')


def tokenize(text: str) -> list[str]:
    """Lower-case words without apostrophes, single characters of unspaced scripts, and placeholders."""
    if not text.isascii():
        text = "".join(filter(_is_kept, unicodedata.normalize("NFKC", text).translate(_SAME_MARK)))
    found: list[str] = []
    for start, end in token_spans(text):
        found += [SPELLING.get(token, token) for token in _tokens(text[start:end])]
    found = _with_cues_joined(found)
    # A final stop says how tidy the writer is, and nothing of what they mean.
    return found[:-1] if found[-1:] == ["."] else found


def _is_kept(char: str) -> bool:
    """The model was trained without combining marks, and a lone surrogate cannot be encoded."""
    return is_unspaced(char) or not unicodedata.category(char).startswith(("M", "Cs"))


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
    if is_unspaced(piece[0]):
        return list(piece)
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
