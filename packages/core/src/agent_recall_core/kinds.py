"""The kinds of memory that `remember` tells apart, and what a caller's hint says of them."""

import re
from collections.abc import Sequence

from agent_recall_core.errors import InputError

KINDS = ("correction", "decision", "bug_fix", "insight", "note")

_ALIASES = {"rule": "correction", "lesson": "insight"} | dict.fromkeys(("bug", "bugfix", "fix"), "bug_fix")
# The first row with a word that occurs in the hint decides: its kind, and its room if it has one.
_HINTS = (
    ("correction", "correction", ""),
    ("qa|capture", "note", ""),
    ("bug|fix|error|regression|crash", "bug_fix", "knowledge"),
    ("architecture|design|schema", "decision", "architecture"),
    ("decision", "decision", "decisions"),
    ("insight|lesson|pattern|across", "insight", ""),
    ("session|log|today|progress|note", "note", ""),
)
_ROOMS = {"decision": "decisions", "bug_fix": "knowledge"}
LONGEST_CORRECTION = 2000


def room_for(kind: str, hint: str = "") -> str:
    """The room that a memory of this kind belongs in."""
    hinted, room = read_hint(hint)
    return room if room and hinted == kind else _ROOMS.get(kind, kind)


def parse_kind(name: str, added: Sequence[str] = ()) -> str:
    """`added` are the kinds that layers bring."""
    known = list(dict.fromkeys([*KINDS, *added]))
    kind = re.sub(r"[\s-]+", "_", name.strip().lower())
    kind = kind if kind in known else _ALIASES.get(kind, kind)
    if kind not in known:
        raise InputError(f"{name!r} is not a type of memory. Use one of: {', '.join(known)}.")
    return kind


def read_hint(hint: str) -> tuple[str, str]:
    """The kind and the room that it names. Either may be empty."""
    return next(((kind, room) for words, kind, room in _HINTS if re.search(words, hint.lower())), ("", ""))
