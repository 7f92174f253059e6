"""Tells typed lines from pasted ones that have no fence around them, by their shape and what frames them.

A line that may be either, such as one that follows output with no blank line between, can be noticed. It is
never active at once, ends no rule and lifts no guard.
"""

from enum import IntEnum
from typing import NamedTuple

from agent_recall_rules.capture import framing, program_output
from agent_recall_rules.capture.blocks import GAP
from agent_recall_rules.capture.lists import is_bullet
from agent_recall_rules.language.sentences import is_question, sentences
from agent_recall_rules.language.tokens import bare_words

_DIFF_OPENINGS = ("diff --git", "@@ ", "--- a/", "+++ b/")
_DIFF_PREFIXES = ("+", "-", " ", "\\", "index ", "new file", "deleted file")
_ROLE_OPENINGS = (
    *("you are a ", "you are an ", "you are the ", "you are acting ", "you are running ", "you're a "),
    *("you're an ", "you're the ", "act as ", "your role ", "your task ", "your job ", "role:", "system:"),
    *("你是一", "你的任务是"),
)
_MACHINE_ROLES = frozenset(["bot", "agent", "subagent", "automated", "autonomous", "ci", "headless"])


class Origin(IntEnum):
    TYPED = 0
    UNSURE = 1
    PASTED = 2


class Line(NamedTuple):
    text: str
    origin: Origin


def label(text: str) -> list[Line]:
    """Each line of a prompt with its origin. Where two readings differ, the more doubtful one holds."""
    lines = [line.rstrip() for line in text.splitlines()]
    filled = [line for line in lines if line and line != GAP]
    if not filled:
        return []
    role = _role_origin(filled[0])
    if len(filled) == 1:
        labelled = _lone_line(filled[0].lstrip())
    else:
        shaped = _by_shape(lines)
        framed = _by_frame(shaped)
        labelled = [
            Line(line.text, max(line.origin, origin)) for line, origin in zip(shaped, framed, strict=True)
        ]
    return [Line(line.text, max(line.origin, role)) for line in labelled]


def _role_origin(first_line: str) -> Origin:
    """A script opens its prompt by giving the agent a role. So do a few people."""
    opening = first_line[:200].lstrip("#* ").lower().replace("’", "'")
    if not opening.startswith(_ROLE_OPENINGS):
        return Origin.TYPED
    role = bare_words(opening.partition(".")[0])
    return Origin.UNSURE if _MACHINE_ROLES.isdisjoint(role) else Origin.PASTED


def _lone_line(line: str) -> list[Line]:
    """A prompt of one line may be an error with a remark after it."""
    if line.startswith(">"):
        return []
    line = line[: program_output.start_of_our_text(line)]
    if program_output.has_output_prefix(line):
        return [Line(line.partition(". ")[2], Origin.UNSURE)]
    return [Line(line, Origin.UNSURE if program_output.has_location(line) else Origin.TYPED)]


def _by_shape(lines: list[str]) -> list[Line]:
    """Output has lines of plain prose too, so the rest of its paragraph is in doubt."""
    labelled = []
    rest_of_paragraph = Origin.TYPED
    in_diff = in_our_text = in_item = False
    for line in lines:
        in_diff = line.startswith(_DIFF_OPENINGS) or (in_diff and line.startswith(_DIFF_PREFIXES))
        in_our_text = in_our_text and (is_bullet(line) or line.startswith(" ") or framing.is_lead_in(line))
        ours_from = program_output.start_of_our_text(line)
        in_item = is_bullet(line) or (in_item and line.startswith("  "))
        is_indented = line.startswith(("  ", "\t")) and not in_item
        is_code = is_indented and line.startswith(("    ", "\t"))
        if line in ("", GAP):
            labelled.append(Line(line, Origin.PASTED if line else Origin.TYPED))
            rest_of_paragraph = Origin.TYPED
        elif ours_from is not None:
            labelled.append(Line(line[:ours_from], Origin.UNSURE if ours_from else Origin.PASTED))
            rest_of_paragraph, in_our_text = Origin.UNSURE, True
        elif in_diff or in_our_text or is_code or program_output.is_output(line):
            labelled.append(Line(line, Origin.PASTED))
            rest_of_paragraph = Origin.UNSURE
        else:
            labelled.append(Line(line, Origin.UNSURE if is_indented else rest_of_paragraph))
    return labelled


def _by_frame(lines: list[Line]) -> list[Origin]:
    """The origin that each line has from rulers, headings and the words that introduce it."""
    origins = [Origin.TYPED] * len(lines)
    at = 0
    while at < len(lines):
        line, following = lines[at], lines[at + 1 :]
        if _is_ruler(line.text) and (length := _until_ruler(following)):
            origins[at : at + length + 1] = [Origin.PASTED] * (length + 1)
            at += length
        elif line.text and line.origin is not Origin.PASTED:
            for offset, origin in enumerate(_introduced_by(line.text, following, known=origins[at]), at + 1):
                origins[offset] = max(origins[offset], origin)
        at += 1
    asked_at = _closing_question(lines)
    return [max(origin, Origin.UNSURE) if at < asked_at else origin for at, origin in enumerate(origins)]


def _is_ruler(line: str) -> bool:
    return line.startswith(("---", "===")) and not line.strip("-= ")


def _until_ruler(lines: list[Line]) -> int:
    return next((count for count, line in enumerate(lines, 1) if _is_ruler(line.text)), 0)


def _introduced_by(line: str, following: list[Line], *, known: Origin) -> list[Origin]:
    """The origins of the lines that follow, where this one casts more doubt on them than is `known`."""
    first = next((each for each in following if each.text), None)
    # A block or a log is a paste whose end can be seen.
    if first is None or first.origin is Origin.PASTED or _is_ruler(first.text):
        return []
    sentence = (sentences(line[-300:]) or [""])[-1]
    origin = _origin_after(line, sentence, first.text)
    if origin <= known:
        return []
    # The user often speaks again in the last paragraph, but it may as well be the end of the paste.
    last = _last_paragraph(following)
    closing = following[last:]
    if len(closing) == 1 and is_question(closing[0].text):
        return [origin] * last
    may_be_a_remark = closing and (framing.is_continuation(closing[0].text) or closing[0].text[0].islower())
    is_part_of_it = framing.is_about_a_text(sentence) and not may_be_a_remark
    return [origin] * last + [origin if is_part_of_it else Origin.UNSURE] * len(closing)


def _origin_after(line: str, sentence: str, next_line: str) -> Origin:
    """The origin of what follows a line that ends in this sentence."""
    if framing.is_about_a_text(sentence):
        return Origin.UNSURE if framing.is_continuation(next_line) else Origin.PASTED
    if framing.is_lead_in(line):
        is_claimed = framing.claims_what_follows(sentence)
        if framing.names_a_source(sentence):
            return Origin.UNSURE if is_claimed else Origin.PASTED
        return Origin.TYPED if is_claimed or is_bullet(next_line) or next_line[0].islower() else Origin.UNSURE
    if framing.is_continuation(next_line) or is_bullet(line):
        return Origin.TYPED
    is_heading = line.startswith(("# ", "## ", "### "))
    # Written text starts with a capital, where someone who is still typing often does not bother.
    leads_to_writing = is_question(line) and not next_line[0].islower()
    turns_formal = (
        line[0].islower() and line[-1].isalpha() and next_line[0].isupper() and next_line.endswith(".")
    )
    presents_text = is_heading or leads_to_writing or turns_formal or framing.points_at_a_text(sentence)
    return Origin.UNSURE if presents_text else Origin.TYPED


def _last_paragraph(lines: list[Line]) -> int:
    """Where the last of several paragraphs starts, or the end if there is only one or it is a list."""
    filled = [at for at, line in enumerate(lines) if line.text]
    start = max((at for at in filled[1:] if not lines[at - 1].text), default=len(lines))
    continues_document = start < len(lines) and (lines[start].text[0] == "#" or is_bullet(lines[start].text))
    return len(lines) if continues_document else start


def _closing_question(lines: list[Line]) -> int:
    """Where a last line asks about the text before it, as in "Is that true?". Otherwise 0."""
    if any(line.origin is Origin.PASTED for line in lines):
        return 0
    last = max((at for at, line in enumerate(lines) if line.text), default=0)
    return last if any(map(framing.is_about_a_text, sentences(lines[last].text))) else 0
