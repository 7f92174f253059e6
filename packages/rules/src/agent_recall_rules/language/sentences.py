"""Splits prose of any script into sentences."""

import re

from agent_recall_rules.language.phrases import word_set

_FULL_STOPS = "。！？।؟"
_QUOTES = {'"': '"', "`": "`", "“": "”", "「": "」", "«": "»"}
_MARKS = frozenset([*_FULL_STOPS, *_QUOTES])
_LONGEST_QUOTE = 400
_ABBREVIATIONS = word_set("e.g i.e eg ie vs cf approx incl esp mr mrs ms dr z.b d.h bzw ej ex т.е т.д")
_STOP_OR_QUOTE = re.compile(r"""[.!?]+[)'*]*|["`]""")


def sentences(text: str) -> list[str]:
    """Split at line ends and full stops, but not inside file names, versions, quotes or inline code."""
    found: list[str] = []
    for line in _unwrapped(text.splitlines()):
        start = 0
        for end in [*_sentence_ends(line), len(line)]:
            if sentence := line[start:end].strip():
                found.append(sentence)
            start = end
    return found


def is_question(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？", "吗"))


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a paragraph that was wrapped at a margin."""
    joined: list[str] = []
    wraps = False
    for line in lines:
        if wraps and line[:1].islower():
            joined[-1] += "\n" + line
        else:
            joined.append(line)
        wraps = 68 <= len(line) <= 100 and (line[-1] == "," or line[-1].islower())
    return joined


def _sentence_ends(line: str) -> list[int]:
    marks = [match.span() for match in _STOP_OR_QUOTE.finditer(line)]
    if not line.isascii():
        marks += [(at, at + 1) for at, char in enumerate(line) if char in _MARKS]
    ends = []
    quoted_until = 0
    for start, end in sorted(set(marks)):
        if start < quoted_until:
            continue
        if line[start] in _QUOTES:
            quoted_until = line.find(_QUOTES[line[start]], end, end + _LONGEST_QUOTE) + 1
        elif _ends_sentence(line, start, end):
            ends.append(end)
    return ends


def _ends_sentence(line: str, start: int, end: int) -> bool:
    following = line[end : end + 1]
    if line[start] in _FULL_STOPS:
        return following not in _FULL_STOPS
    if following > "\u2e80":  # Chinese and Japanese put no space after a stop.
        return True
    word = line[max(0, start - 12) : start].rpartition(" ")[2].lstrip("(").lower()
    is_list_number = word.isdigit() and start <= 3
    # A stop with a space on both sides is an argument, as in "git add . first".
    is_argument = not word and line[start] == "."
    return following.isspace() and not (is_list_number or is_argument or word in _ABBREVIATIONS)
