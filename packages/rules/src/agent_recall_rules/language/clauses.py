"""Splits a sentence into its words as they were written, and into clauses."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import groupby

from agent_recall_core.text.tokens import is_unspaced
from agent_recall_rules.language.tokens import QUOTES, is_quotation, token_spans

MARKS = frozenset(".;!?,:()")

_PLAIN_MARKS = str.maketrans({"’": "'", "“": '"', "”": '"', "•": "-"})
# These part two words even with no space after them.
_SEPARATORS = dict(zip(",，—–。！；？：（）", ",,,,.!;?:()", strict=True))
_BOLD = r"(?<![\w/*])\*\*(?=[\w`])(.+?)\*\*(?![/*])"
_SINGLE_QUOTES = r"""(?<!\S)'([^'"`\n]+)'(?!\w)"""
_DASH = r"(?<=\s)-(?=\s)|(?<=\s)--(?=\s+[A-Za-z]+\s)"


@lru_cache(maxsize=256)
def written_words(sentence: str) -> list[str]:
    """Words such as `print()` and `List[str]`, quotations with their quotes, and each of the `MARKS`."""
    found: list[str] = []
    text = _plain(sentence)
    for start, end in _joined_spans(text):
        word = text[start:end]
        if word in _SEPARATORS or is_quotation(word):
            found.append(_SEPARATORS.get(word, word))
        elif word == "." and text[start - 1].isspace():  # An operand, as in `git add .`
            found.append("`.`")
        elif word not in QUOTES:
            found += _with_marks_apart(word)
    return found


def clauses(sentence: str, joiners: Container[str]) -> list[list[str]]:
    """The words between marks and joiners such as "but". Brackets part nothing, and backticks stay."""
    words = (word for word in written_words(sentence) if word not in ("(", ")"))
    groups = groupby(words, key=lambda word: word in MARKS or word in joiners)
    found = [" ".join(group).replace('"', "").split() for is_break, group in groups if not is_break]
    return [clause for clause in found if clause]


def unquoted(word: str) -> str:
    return word[1:-1].strip() if is_quotation(word) else word


def _plain(text: str) -> str:
    """A hook compiles a pattern only for a sentence that may need it."""
    text = text.translate(_PLAIN_MARKS)
    if "**" in text:
        text = re.sub(_BOLD, r"\1", text)
    if " '" in f" {text}" and "`" not in text:
        text = re.sub(_SINGLE_QUOTES, r'"\1"', text)
    return re.sub(_DASH, ",", text) if "- " in text else text


def _joined_spans(text: str) -> Iterator[tuple[int, int]]:
    """Tokens with no space between them are one word."""
    start = end = 0
    for next_start, next_end in token_spans(text):
        word, token = text[start:end], text[next_start:next_end]
        is_in_braces = word.count("{") > word.count("}")  # As in `src/{a,b}/`
        if next_start > end or _stands_alone(word) or (_stands_alone(token) and not is_in_braces):
            if word:
                yield start, end
            start = next_start
        end = next_end
    if end:
        yield start, end


def _stands_alone(token: str) -> bool:
    return token in _SEPARATORS or token == "、" or token.startswith(QUOTES) or is_unspaced(token[:1])


def _with_marks_apart(word: str) -> list[str]:
    """A bracket that the word itself opened stays, and so do the dots of `./...`."""
    opening = ["("] if word.startswith("(") else []
    word = word.removeprefix("(")
    end, unopened = len(word), word.count(")") - word.count("(")
    while end and not word.endswith("/...", 0, end):
        if word[end - 1] == ")" and unopened > 0:
            unopened -= 1
        elif word[end - 1] not in ".;!?,:":
            break
        end -= 1
    return [*opening, *filter(None, [word[:end]]), *word[end:]]
