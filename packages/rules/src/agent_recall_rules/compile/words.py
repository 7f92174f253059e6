"""Reads a rule as sentences, each made of runs of English words between marks of punctuation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent_recall_rules.compile import chinese
from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.language.clauses import MARKS, unquoted, written_words
from agent_recall_rules.language.sentences import sentences
from agent_recall_rules.language.tokens import is_quotation

_BULLET_OR_PARAGRAPH = r"\n[ \t]*(?:[-*•]\s|\n)"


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


def read_sentences(rule: str, vocabulary: Vocabulary) -> list[list[Run]]:
    found: list[list[Run]] = [[]]
    words: list[Word] = []
    for written in _written_words(rule):
        if written not in MARKS:
            words += _in_english(written, vocabulary)
            continue
        mark = "," if written in "()" else written
        if words:
            found[-1].append(Run(tuple(words), mark))
            words = []
        elif found[-1] and mark != "," and found[-1][-1].mark != ":":
            found[-1][-1] = found[-1][-1]._replace(mark=mark)
        if mark not in ",:":
            found.append([])
    return [sentence for sentence in found if sentence]


def plain(words: Words) -> list[str]:
    return [word.plain for word in words]


def split_list(words: Words) -> list[Words]:
    items: list[Words] = [()]
    for word in words:
        if word.plain in ("or", "and", "nor"):
            items.append(())
        else:
            items[-1] += (word,)
    return items


def _written_words(rule: str) -> Iterator[str]:
    """A line may have been wrapped before words that qualify it, so its end is no full stop."""
    rule = rule.replace("type: ignore", "type:-ignore").removeprefix("- ").removeprefix("• ")
    for paragraph in re.split(_BULLET_OR_PARAGRAPH, rule) if "\n" in rule else [rule]:
        for sentence in sentences(paragraph.replace("\n", " ")):
            yield from written_words(sentence.replace("``", "`"))
        yield "."


def _in_english(written: str, vocabulary: Vocabulary) -> list[Word]:
    """There are several words in "that's", "npm/yarn" and a run of Chinese."""
    if is_quotation(written):
        return [Word(unquoted(written), quoted=True)] if unquoted(written) else []
    if chinese.is_wide(written[0]):
        return [Word(word, glossed=True) for word in chinese.gloss(written, vocabulary)]
    if "'" in written:
        return [Word(text) for text in vocabulary.normalizer.usual(written).split()]
    if "/" in written and (written == "/" or all(map(vocabulary.is_tool, written.split("/")))):
        return [Word(text) for text in written.replace("/", " or ").split()]
    return [Word(written)]
