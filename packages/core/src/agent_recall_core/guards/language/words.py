"""Splits a rule into words, keeping paths, flags and code whole."""

import re
from functools import lru_cache

from agent_recall_core.guards.language.glossary import CHINESE, SPELLINGS

_TOKEN = re.compile(
    r"""`([^`\n]+)`|(?<![!-~])["']([^"'\n]{1,60})["'](?![A-Za-z])|[“「]([^”」\n]{1,60})[”」]"""
    r"|((?:(?!,|;(?!t)|`)[!-~])+)|([^\x00-\x7f]+|[,;\n])"
)
_MARKS = {
    "，": ",",
    "。": ".",
    "；": ";",
    "！": ".",
    "？": "?",
    "：": ",",
    "—": ",",
    "–": ",",
    "（": ",",
    "）": ",",
}
_SUFFIXES = (
    ("ies", "y"),
    ("ied", "y"),
    ("es", ""),
    ("s", ""),
    ("ing", ""),
    ("ing", "e"),
    ("ed", ""),
    ("d", ""),
)
_VERB_PAIRS = {
    "commit",
    "push",
    "edit",
    "merge",
    "deploy",
    "npm",
    "yarn",
    "pip",
    "read",
    "main",
    "sed",
    "cat",
}


class Word:
    """`forms` holds what the word may be an inflection or a slip of."""

    __slots__ = ("forms", "is_chinese", "is_quoted", "low", "text")

    def __init__(self, text: str, *, is_quoted: bool = False, is_chinese: bool = False) -> None:
        self.text = text
        self.low = text.lower()
        self.is_quoted = is_quoted
        self.is_chinese = is_chinese
        self.forms = _forms(self.low)

    def is_any(self, words: frozenset[str]) -> bool:
        return not self.forms.isdisjoint(words)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def read_words(text: str) -> list[Word]:
    words: list[Word] = []
    for code, quoted, cited, plain, other in _TOKEN.findall(text.replace("’", "'")):
        if plain:
            words += _plain_words(plain, follows=words[-1].low if words else "")
        elif other:
            words += _gloss(other)
        else:
            words.append(Word(code or quoted or cited, is_quoted=True))
    return words


def _plain_words(token: str, follows: str) -> list[Word]:
    if token in ("-", "--") and follows != "checkout":
        return [Word(",")]
    if token == "." and follows in ("add", "checkout", "restore", "--"):
        return [Word(".", is_quoted=True)]
    before = [Word(",")] if token[0] == "(" else []
    token = token.lstrip('("')
    core = token.rstrip('.!?:"')
    if core.endswith(")") and "(" not in core:
        core = core[:-1].rstrip(".!?")
    tail = token[len(core) :].strip('"')
    after = [Word("?" if "?" in tail else "." if tail[-1] in ".!" else ",")] if tail else []
    parts = core.lower().split("/")
    if len(parts) > 1 and parts[0] in _VERB_PAIRS and all(part.isalpha() for part in parts):
        core = " or ".join(parts)
    spelled = SPELLINGS.get(core.lower(), core.removesuffix("'s"))
    return before + [Word(part) for part in spelled.split()] + after


def _gloss(run: str) -> list[Word]:
    """Longest match first. Unknown characters become one word, so that they still count as content."""
    words: list[Word] = []
    unknown, position = "", 0
    glossary = _glossary() if not run.isascii() else {}
    while position < len(run):
        sizes = (size for size in (5, 4, 3, 2, 1) if run[position : position + size] in glossary)
        piece = run[position : position + next(sizes, 1)]
        position += len(piece)
        english = glossary.get(piece, "." if piece == "\n" else piece if piece in ",;" else "")
        if english or piece in "的了吧啊呢哦就都也把给里下中上来去得要":
            words += [Word(word, is_chinese=True) for word in [*unknown.split(), *english.split("_")] if word]
            unknown = ""
        else:
            unknown += piece
    return words + [Word(word, is_chinese=True) for word in unknown.split()]


@lru_cache(maxsize=1)
def _glossary() -> dict[str, str]:
    entries = (entry.partition("=") for entry in CHINESE.split())
    return {term: english for english, _, terms in entries for term in terms.split(",")} | _MARKS


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    forms = {word}
    if 2 < len(word) < 24 and word.replace("-", "").isalpha():
        forms |= {word.removesuffix(old) + new for old, new in _SUFFIXES if word.endswith(old)}
        forms |= {form[:-1] for form in forms if len(form) > 3 and form[-1] == form[-2]}
        forms = {form for form in forms if len(form) > 2 or form in (word, "pr", "mr", "do", "go")}
        for form in [form for form in forms if len(form) > 3]:
            inner = range(1, len(form) - 1)
            forms.update(form[:at] + form[at + 1] + form[at] + form[at + 2 :] for at in inner)
            forms.update(form[:at] + form[at] + form[at:] for at in inner if len(form) > 4)
    return frozenset(forms)
