"""Splits a rule into sentences, clauses and words."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from agent_recall_rules.compile.language import chinese
from agent_recall_rules.compile.vocabulary import Vocabulary

_TOKEN = re.compile(
    r"""`+(?P<code>[^`\n]+)`+|"(?P<quote>[^"\n]+)"|(?<!\S)'(?P<single>[^'\n]+)'(?!\w)"""
    r"|(?P<bullet>\n[ \t]*(?:[-*]\s|\n))|(?P<dash>(?<=\s)-(?=\s)|(?<=\s)--(?=\s+[A-Za-z]+\s))"
    r"""|(?P<plain>(?:# ?)?type: ?ignore|(?:\{[^\s{}]*\}|[^\s`",])+|[,"])"""
)
_PLAIN_MARKS = str.maketrans({"’": "'", "“": '"', "”": '"', "—": " - ", "–": " - ", "•": "-"})
_BOLD = re.compile(r"(?<![\w/*])\*\*(?=[\w`])(.+?)\*\*(?![/*])")
_SENTENCE_ENDS = ".;!?"
_CLAUSE_ENDS = ",:"


class Word(NamedTuple):
    text: str
    quoted: bool = False
    glossed: bool = False
    """Whether it was written in Chinese."""

    @property
    def plain(self) -> str:
        """In lower case, or empty if it is quoted and so cannot be a word of the grammar."""
        return "" if self.quoted else self.text.lower()


Words = tuple[Word, ...]


class Run(NamedTuple):
    """The words between two marks of punctuation."""

    words: Words
    mark: str
    """The one that ends it."""


def sentences(rule: str, vocabulary: Vocabulary) -> list[list[Run]]:
    found: list[list[Run]] = [[]]
    words: list[Word] = []
    for token in [*_tokens(rule, vocabulary), "."]:
        if isinstance(token, Word):
            words.append(token)
            continue
        if words:
            found[-1].append(Run(tuple(words), token))
            words = []
        elif found[-1] and token != "," and found[-1][-1].mark != ":":
            found[-1][-1] = found[-1][-1]._replace(mark=token)
        if token in _SENTENCE_ENDS:
            found.append([])
    return [sentence for sentence in found if sentence]


def split_list(words: Words) -> list[Words]:
    items: list[Words] = [()]
    for word in words:
        if word.plain in ("or", "and", "nor"):
            items.append(())
        else:
            items[-1] += (word,)
    return items


def _tokens(rule: str, vocabulary: Vocabulary) -> Iterator[Word | str]:
    """Words, and marks as strings."""
    text = _BOLD.sub(r"\1", rule.translate(_PLAIN_MARKS)).removeprefix("- ")
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        if kind in ("bullet", "dash"):
            yield "." if kind == "bullet" else ","
        elif kind == "plain":
            yield from _plain_tokens(match[kind], vocabulary, after_space=text[match.start() - 1].isspace())
        elif match[kind].strip():
            yield Word(match[kind].strip(), quoted=True)


def _plain_tokens(text: str, vocabulary: Vocabulary, *, after_space: bool) -> Iterator[Word | str]:
    for is_chinese, characters in groupby(text, key=chinese.is_wide):
        part = "".join(characters)
        if is_chinese:
            for word in chinese.gloss(part, vocabulary):
                yield word if word in _SENTENCE_ENDS + _CLAUSE_ENDS else Word(word, glossed=True)
            continue
        for token in _unpunctuated(part, after_space=after_space and part == text):
            yield from _spelled_out(token, vocabulary) if isinstance(token, Word) else [token]


def _spelled_out(word: Word, vocabulary: Vocabulary) -> list[Word]:
    """The several words in "that's" and "npm/yarn"."""
    if "'" in word.text:
        return [Word(text) for text in vocabulary.normalizer.usual(word.text).split()]
    names = word.text.split("/")
    if len(names) > 1 and (word.text == "/" or all(map(vocabulary.is_tool, names))):
        return [Word(text) for text in word.text.replace("/", " or ").split()]
    return [word]


def _unpunctuated(text: str, *, after_space: bool) -> Iterator[Word | str]:
    if text.startswith("("):
        yield ","
        text = text[1:]
    marks: list[str] = []
    while text and (text[-1] in _SENTENCE_ENDS + _CLAUSE_ENDS or text.count(")") > text.count("(")):
        if (text == "." and after_space) or text.endswith("/..."):  # An operand, as in `git add .`
            break
        marks.insert(0, text[-1] if text[-1] in _SENTENCE_ENDS + _CLAUSE_ENDS else ",")
        text = text[:-1]
    if text:
        yield Word(text)
    yield from marks
