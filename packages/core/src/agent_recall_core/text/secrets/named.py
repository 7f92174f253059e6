"""Finds the names of secrets in a text, and asks each kind of syntax for their values."""

from collections.abc import Iterator

from agent_recall_core.text.secrets.catalog import Span
from agent_recall_core.text.secrets.mention import Candidate, Mention
from agent_recall_core.text.secrets.names import is_secret, kind_of

_NAME_CHARACTERS = "".join(filter(str.isalnum, map(chr, range(128)))) + "_-"
_LONGEST_NAME = 80
_LONGEST_SIGN = 4


def find(text: str, lowered: str, clues: list[str]) -> Iterator[Span]:
    done, is_named = 0, False
    for start, end in sorted({span for clue in clues for span in _names_around(clue, text, lowered)}):
        kind = kind_of(text[start:end], _word_before(text, start))
        is_in_address = text.endswith(":", 0, start) and text.startswith(":", end)  # Such as an ARN.
        if not kind or start < done or is_in_address:
            continue
        is_named = True
        for value_start, value_end, tie in _values(Mention(text, start, end, kind)):
            is_found = is_secret(kind, tie, text[value_start:value_end])
            if is_found:
                yield value_start, value_end
            if value_start - end <= _LONGEST_SIGN:
                # A name inside a secret is no name, and each one in a long value would read it all again.
                done = max(done, value_end if is_found else value_end - _LONGEST_NAME)
    if is_named and ("\n" in text or "|" in text or "</tr>" in text):
        from agent_recall_core.text.secrets import tables

        yield from tables.find(text)


def _values(name: Mention) -> list[Candidate]:
    from agent_recall_core.text.secrets import assignments, sentences

    return assignments.values(name) or sentences.values(name)


def _names_around(clue: str, text: str, lowered: str) -> Iterator[Span]:
    position = lowered.find(clue)
    while position >= 0:
        start, end = position, position + len(clue)
        if clue.isascii():
            before, after = text[max(start - _LONGEST_NAME, 0) : start], text[end : end + _LONGEST_NAME]
            start -= len(before) - len(before.rstrip(_NAME_CHARACTERS))
            end += len(after) - len(after.lstrip(_NAME_CHARACTERS))
        if end - start < _LONGEST_NAME:
            yield start, end
        position = lowered.find(clue, end)


def _word_before(text: str, start: int) -> str:
    before = text[max(start - 20, 0) : start]
    if not before.endswith(" "):
        return ""
    return before[len(before[:-1].rstrip(_NAME_CHARACTERS + "'")) : -1]
