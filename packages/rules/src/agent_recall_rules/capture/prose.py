"""Separates what the human said from what they pasted and what their client added."""

import re
from functools import lru_cache

from agent_recall_rules.capture.blocks import without_blocks
from agent_recall_rules.capture.framing import is_about_a_text, is_continuation
from agent_recall_rules.capture.pasted import Line, Origin, label
from agent_recall_rules.language.sentences import sentences

# The patterns are left as text, since few prompts need them compiled.
_CITATION = r'(says|states|reads|wrote|写着|写道|里说)([:：,]? ?)["“][^"”]{12,600}["”]'
# Four words or more, with the word before. An apostrophe within a word is no quote mark.
_QUOTATION = (
    r"""(\w{0,12})([:：]? ?)(?:["“«](?=(?:[^\s"“”«»]+ ){3})[^"“”«»]+["”»]|[「“][^「」“”a-z]{6,}[」”]"""
    r"""|(?<!\w)['‘](?=(?:[^\s'’]+ ){3})(?:[^'’]|(?<=\w)['’](?=\w))+['’](?!\w))"""
)
# After one of these, a quotation is the thing that the user is talking about: never say "...".
_MENTIONS = frozenset(["say", "saying", "write", "writing", "run", "execute", "use", "add", "with", "like"])
_REPORTING_WORDS = (
    "say",
    "said",
    "wrote",
    "told",
    "tells",
    "suggest",
    "recommend",
    "error:",
    "warning:",
    "说",
)
_REPORT = (
    r"(?i)(?<!\bi )(?<!\bwe )(?<!\bi just )(?<!\bi already )(?<!'ve )(?<!\bi have )"
    r"\b(says|said|wrote|(?:told|tells) (?:me|us)|suggest(?:s|ed)|recommend(?:s|ed)"
    r"|(?:error|warning|saying|(?<=s )say)(?=:))\b"
    r".*?(?=, (?:so|but) |$)"
    r"|([他她它人事档章客]们?[里上]?说).*"
)


@lru_cache(maxsize=2)  # Several parts of one hook ask.
def own_words(prompt: str) -> str:
    """What the user surely typed. Only this may make an active rule, end one or lift a guard."""
    lines = label(without_blocks(prompt))
    return _joined([_without_quotations(line.text) if line.origin is Origin.TYPED else "" for line in lines])


@lru_cache(maxsize=2)
def possibly_own_words(prompt: str) -> str:
    """As `own_words`, with the text that might or might not have been pasted."""
    lines = label(without_blocks(prompt))
    return _joined(list(map(_without_citations, lines)))


def _joined(lines: list[str]) -> str:
    """One blank line stands for any run of blank or dropped ones."""
    kept: list[str] = []
    for line in lines:
        if line or (kept and kept[-1]):
            kept.append(line)
    return "\n".join(kept).strip()


def _without_citations(line: Line) -> str:
    """Drop what someone else is quoted as saying."""
    if line.origin is Origin.PASTED:
        return ""
    if '"' not in line.text and "“" not in line.text:
        return line.text
    return re.sub(_CITATION, r'\1\2"…"', line.text)


def _without_quotations(line: str) -> str:
    """Drop whatever in a typed line may be somebody else's words."""
    if any(mark in f" {line}" for mark in ('"', "“", "«", "「", " '", "‘")):
        line = re.sub(_QUOTATION, _mentioned_or_blanked, line)
    parts = sentences(line)
    if any(map(is_about_a_text, parts)):
        frames = [part for part in parts if is_about_a_text(part) or is_continuation(part)]
        line = " ".join(frame.partition(": ")[0].partition("：")[0] for frame in frames)
    lowered = line.lower()
    if any(word in lowered for word in _REPORTING_WORDS):
        line = re.sub(_REPORT, r"\1\2", line)
    return line


def _mentioned_or_blanked(quotation: re.Match[str]) -> str:
    return quotation[0] if quotation[1].lower() in _MENTIONS else f'{quotation[1]}{quotation[2]}"…"'
