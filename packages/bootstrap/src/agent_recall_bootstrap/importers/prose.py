"""Reads markdown instructions as prose: what is code in them, and which lines give an order."""

import re
from collections.abc import Iterator

_FENCED = re.compile(r"(?ms)^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)|<!--.*?(?:-->|\Z)")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_EMPHASIS = re.compile(r"(`[^`]*`)|\*\*")
_LABEL = re.compile(r"(?i)^\W*(?:(?:important|critical|note|warning|rule|caution)\s*[:!：-]\s*)?")
_SENTENCE_END = re.compile(r"(?<=[.!。！])(?<!e\.g\.)(?<!i\.e\.)\s+(?=[A-Z])|(?<=[。！])")
_ORDER = re.compile(
    r"(?i)^(?:please |you should |we (?=never|always|do))?"
    r"(?:never|always|do not|don['’]t|avoid|use|prefer|only|no|make sure"
    r"|ensure|keep|run|ask|write|follow|stop)\s"
    r"|\b(?:must|should (?:never|always|not)|shouldn['’]t|is forbidden|not allowed)\b"
    r"|[,;:—-] +(?:never|always|do not|don['’]t)\s"
    r"|不要|不得|不许|不准|禁止|严禁|必须|务必|一律|永远|始终|^请?(?:使用|避免|优先)"
)
_SHORTEST, _LONGEST = 6, 300


def without_code_blocks(markdown: str) -> str:
    return _FENCED.sub("", markdown)


def plain(markdown: str) -> str:
    """On one line, without its bullet and bold marks."""
    bullet = _BULLET.match(markdown)
    return " ".join(_EMPHASIS.sub(r"\1", markdown[bullet.end() if bullet else 0 :]).split())


def orders(markdown: str) -> Iterator[str]:
    """The sentences that tell the reader what to do or to leave."""
    for paragraph in _paragraphs(without_code_blocks(markdown)):
        for sentence in _SENTENCE_END.split(plain(paragraph)):
            # One that ends in a colon only introduces what follows.
            is_whole = _SHORTEST <= len(sentence) <= _LONGEST and not sentence.endswith(
                (":", "：", "?", "？")
            )
            if is_whole and _ORDER.search(_LABEL.sub("", sentence, count=1)):
                yield sentence


def _paragraphs(markdown: str) -> Iterator[str]:
    """Each list item and each line, with the lines that it wraps into."""
    held = ""
    for line in markdown.split("\n"):
        words = line.strip().lstrip("> ")
        if (
            held
            and words[:1].isalnum()
            and not _BULLET.match(words)
            and (line[0] == " " or words[0].islower())
        ):
            held += f" {words}"
            continue
        if held:
            yield held
        held = "" if words.startswith(("#", "|", "@")) else words
    if held:
        yield held
