"""Shapes free text for one line of a card."""

import re
import zlib

# Invisible, but part of the spelling of Persian and Indic words, and of emoji.
_JOINERS = "\u200c\u200d"


def one_line(text: str, limit: int = 200) -> str:
    """The text on a single line of at most `limit` characters, free of control codes."""
    window = text[: limit * 8]
    line = " ".join(window.split())
    if not line.isprintable():
        line = "".join(char for char in without_colours(line) if char.isprintable() or char in _JOINERS)
    return line if len(line) <= limit and window == text else line[: limit - 1].rstrip() + "…"


def without_colours(text: str) -> str:
    """Text that was copied from a terminal may still hold its colour codes."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def fingerprint(text: str) -> str:
    """Sixteen characters that stand for a text in a file's name or a note."""
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
