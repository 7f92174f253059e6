"""Reads the items of a list together with the line that leads into it.

An item keeps the sense and scope of its lead-in: under "From now on, do NOT:", "use yarn" is a ban.
"""

from typing import NamedTuple

from agent_recall_rules.capture.framing import claims_what_follows, is_lead_in
from agent_recall_rules.language.sentences import sentences

_BULLETS = frozenset("-*•+–·")


class Section(NamedTuple):
    """A run of plain lines, or one item of a list."""

    text: str
    lead_in: str = ""
    """The sentence before the list that this is an item of, without its colon."""


def is_bullet(line: str) -> bool:
    return without_bullet(line) != line.lstrip()


def without_bullet(line: str) -> str:
    line = line.lstrip()
    marker, _, rest = line.partition(" ")
    is_marker = marker in _BULLETS or (marker[:-1].isdigit() and marker[-1] in ".)")
    number, comma, after = line.partition("、")
    if comma and after and number.isdigit():
        return after.lstrip()
    return rest.lstrip() if is_marker and rest else line


def sections(text: str) -> list[Section]:
    """The text in order, with each lead-in taken out and handed to the items under it."""
    found: list[Section] = []
    lines = text.splitlines()
    at = 0
    while at < len(lines):
        line = lines[at]
        items, length = _items(line, lines[at + 1 :]) if _is_heading(line) else ([], 0)
        at += 1 + length
        if items:
            *before, lead_in = sentences(without_bullet(line).strip("#*_ :：")) or [""]
            found += map(Section, before)
            found += [Section(item, lead_in) for item in items]
        elif found and not found[-1].lead_in:
            found[-1] = Section(f"{found[-1].text}\n{line}")
        else:
            found.append(Section(line))
    return found


def _is_heading(line: str) -> bool:
    return is_lead_in(line) or line.startswith("#")


def _items(heading: str, lines: list[str]) -> tuple[list[str], int]:
    """The items under a heading, and how many lines they take. Rules may be listed without bullets."""
    first = next((line for line in lines if line), "")
    has_bullets = is_bullet(first)
    if not has_bullets and not claims_what_follows(heading):
        return [], 0
    items: list[str] = []
    length = 0
    for count, line in enumerate(lines, 1):
        if not line and (has_bullets or not items):
            continue
        if not line or _is_heading(line):
            break
        if is_bullet(line) or not has_bullets:
            items.append(without_bullet(line))
        elif line.startswith(" "):
            items[-1] += f" {line.strip()}"
        else:
            break
        length = count
    return items, length
