"""Reads the patterns and word lists in `data/`.

They are tables of plain text because importing a TOML parser would cost a hook more than all of redaction.
"""

import os
import re
from collections.abc import Iterator
from functools import cache

REDACTED = "[REDACTED-SECRET]"

Span = tuple[int, int]

# What the patterns may write for short.
_MACROS = {
    "{ARGUMENT}": r"""(?P<quote>["'])?(?P<secret>(?(quote)[^"'\n]{3,200}|(?!-)[^\s"'`;|]{3,200}))""",
    "{STRING}": r"""["'](?P<secret>[^"'\n]{3,200})["']""",
    "{WORD}": r"""[`"'*]{0,2}(?P<secret>[!#-&*-+\--:<-Z^_a-z~]{4,100}(?<![.:*]))""",
    # Made to meet a password policy: both cases, a digit, and a symbol that names in code do not have there.
    "{PASSWORD}": (
        r"(?<![\w!#$%&*@^.-])(?<![^a-z]/)(?=[!-~]{0,40}[A-Z])(?=[!-~]{0,40}[a-z]{2})(?=[!-~]{0,40}\d)"
        r"(?=[A-Z][a-z]++[_-]\d\d|\w{1,30}+[!#$%&*@^])(?P<secret>[\w!#$%&*@^-]{8,40}+)(?![./(=]\w)"
    ),
    "{USER}": r"""(?<![A-Za-z0-9_/.:@-])[A-Za-z][A-Za-z0-9_.+@-]{1,60}+[`"'*]{0,2}""",
    "{START}": r"(?<![A-Za-z0-9])(?<![A-Za-z0-9]-)",
    "{LATER}": r"[^\n|;&]{0,200}? ",
}


def rows(table: str) -> list[list[str]]:
    with open(os.path.join(os.path.dirname(__file__), "data", f"{table}.tsv"), encoding="utf-8") as file:
        return [line.split("\t") for line in file.read().splitlines() if line and line[0] != "#"]


@cache
def words(group: str) -> frozenset[str]:
    return frozenset(" ".join(_word_lists()[group]).split())


def name_clues(lowered: str) -> list[str]:
    """Those pieces of a secret's name that the text holds."""
    return [clue for clue in words("clue") if clue in lowered]


def matches(table: str, text: str, lowered: str) -> Iterator[tuple[Span, str]]:
    """What the patterns of `formats` or `places` find, each with how much like a secret it must look."""
    present = set(filter(lowered.__contains__, _first_clues(table)))
    if not present:
        return
    for first, others, least, pattern in _patterns(table):
        if present.isdisjoint(first):
            continue
        if not all(any(map(lowered.__contains__, choices.split("|"))) for choices in others):
            continue
        for match in _compile(pattern).finditer(text):
            yield match.span("secret" if "secret" in match.re.groupindex else 0), least


@cache
def _word_lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for group, line in rows("words"):
        lists.setdefault(group, []).append(line)
    return lists


@cache
def _patterns(table: str) -> list[tuple[list[str], list[str], str, str]]:
    """Each row's first set of clues, which nearly always rules it out, and then the rest of the row."""
    patterns = []
    for _name, clues, least, pattern in rows(table):
        first, *others = clues.split(" & ")
        patterns.append((first.split("|"), others, least, pattern))
    return patterns


@cache
def _first_clues(table: str) -> set[str]:
    return {clue for first, *_ in _patterns(table) for clue in first}


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    for macro, meaning in _MACROS.items():
        pattern = pattern.replace(macro, meaning)
    return re.compile(pattern, re.ASCII)
