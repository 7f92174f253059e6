"""The kinds of memory that `remember` tells apart, and the built-in classifier."""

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
# A strong cue says what the text is. Weak cues decide only if it is no standing rule.
_STRONG_CUES = {
    "bug_fix": r"\b(?:fixed|root cause|was caused by|the (?:bug|fix|cause|culprit) (?:was|is)|solved by|"
    r"resolved by|workaround)\b|\b(?:bug|bug ?fix|fix):|修复|修好|根因|根本原因|修正し",
    "decision": r"\b(?:decided|decision|chose|opted|settled on|agreed (?:to|on)|(?:go|going|went) with|"
    r"we(?:'ll| will) use|we picked|switched (?:to|from))\b|决定|选用|选择了|采用|決め|採用",
    "insight": r"\b(?:insight|lessons?|learned|learnt|turns out|reali[sz]ed|takeaway|rule of thumb|"
    r"in general|across projects)\b|\b(?:til|pattern):|经验|教训|心得|教訓",
}
_WEAK_CUES = {
    "bug_fix": r"\b(?:bug|crash\w*|regression|traceback|deadlock|race condition)\b|崩溃|报错",
    "decision": r"\b(?:we use|instead of|rather than|architecture|trade-?off)\b|架构",
    "insight": r"\b(?:tends? to|usually|beats|pays off|better than|noticed)\b|往往|通常",
}
LONGEST_CORRECTION = 2000


def room_for(kind: str, hint: str = "") -> str:
    """The room that a memory of this kind belongs in."""
    hinted, room = _read_hint(hint)
    return room if room and hinted == kind else _ROOMS.get(kind, kind)


def parse_kind(name: str, added: Sequence[str] = ()) -> str:
    """`added` are the kinds that layers bring."""
    known = list(dict.fromkeys([*KINDS, *added]))
    kind = re.sub(r"[\s-]+", "_", name.strip().lower())
    kind = kind if kind in known else _ALIASES.get(kind, kind)
    if kind not in known:
        raise InputError(f"{name!r} is not a type of memory. Use one of: {', '.join(known)}.")
    return kind


def stated_kind(text: str, hint: str = "") -> str:
    """The kind that the hint or the text itself says plainly, or ""."""
    if kind := _read_hint(hint)[0]:
        return kind
    lowered = text[:2000].lower()
    return "correction" if lowered.startswith(("correction:", "rule:")) else _best(_STRONG_CUES, lowered)


def classify(text: str, hint: str = "") -> str:
    """For a text on which no plugin has an opinion."""
    return stated_kind(text, hint) or _best(_WEAK_CUES, text[:2000].lower()) or "note"


def _read_hint(hint: str) -> tuple[str, str]:
    return next(((kind, room) for words, kind, room in _HINTS if re.search(words, hint.lower())), ("", ""))


def _best(cues: dict[str, str], text: str) -> str:
    """The kind whose cue comes first: what follows is usually its reason."""
    found = [(match.start(), kind) for kind, pattern in cues.items() if (match := re.search(pattern, text))]
    return min(found)[1] if found else ""
