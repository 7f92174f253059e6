"""Reads the items of a list together with the line that leads into it.

An item keeps the sense and scope of its lead-in: under "From now on, do NOT:", "use yarn" is a ban.
"""

from agent_recall_rules.capture.framing import claims_what_follows, is_lead_in
from agent_recall_rules.language.sentences import sentences

_BULLETS = frozenset("-*•+–·")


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


def sections(text: str) -> list[tuple[str, str]]:
    """Each run of plain lines, and each item of a list with its lead-in: the sentence before the list."""
    found: list[tuple[str, str]] = []
    lines = text.splitlines()
    at = 0
    while at < len(lines):
        line = lines[at]
        items, length = _items(line, lines[at + 1 :]) if _is_heading(line) else ([], 0)
        at += 1 + length
        if items:
            *before, lead_in = sentences(without_bullet(line).strip("#*_ :：")) or [""]
            found += [(sentence, "") for sentence in before]
            found += [(item, lead_in) for item in items]
        elif found and not found[-1][1]:
            found[-1] = (f"{found[-1][0]}\n{line}", "")
        else:
            found.append((line, ""))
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
