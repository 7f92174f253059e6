"""Small readings of markdown, for files in which its structure does not matter."""

import re

_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)|<!--.*?(?:-->|\Z)")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_EMPHASIS = re.compile(r"(`[^`]*`)|\*\*")


def without_code_blocks(markdown: str) -> str:
    return _FENCED.sub("", markdown)


def plain(markdown: str) -> str:
    """On one line, without its bullet and bold marks."""
    bullet = _BULLET.match(markdown)
    return " ".join(_EMPHASIS.sub(r"\1", markdown[bullet.end() if bullet else 0 :]).split())
