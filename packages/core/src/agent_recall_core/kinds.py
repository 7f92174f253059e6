"""The kinds of memory that `remember` tells apart, and the built-in classifier."""

import re

from agent_recall_core.errors import InputError

KINDS = ("correction", "decision", "bug_fix", "insight", "note")

_ALIASES = {
    "rule": "correction",
    "bug": "bug_fix",
    "bugfix": "bug_fix",
    "fix": "bug_fix",
    "lesson": "insight",
}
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
_LONGEST_RULE = 300


def parse_kind(name: str) -> str:
    kind = re.sub(r"[\s-]+", "_", name.strip().lower())
    kind = _ALIASES.get(kind, kind)
    if kind not in KINDS:
        raise InputError(f"{name!r} is not a type of memory. Use one of: {', '.join(KINDS)}.")
    return kind


def room_for(kind: str, hint: str = "") -> str:
    """The room that a decision or a bug fix belongs in."""
    hinted, room = _read_hint(hint)
    return room if hinted == kind else _ROOMS[kind]


def classify(text: str, hint: str = "") -> str:
    if kind := _read_hint(hint)[0]:
        return kind
    lowered = text[:2000].lower()
    if lowered.startswith(("correction:", "rule:")):
        return "correction"
    if kind := _best(_STRONG_CUES, lowered):
        return kind
    return "correction" if _is_directive(text) else _best(_WEAK_CUES, lowered) or "note"


def _read_hint(hint: str) -> tuple[str, str]:
    return next(((kind, room) for words, kind, room in _HINTS if re.search(words, hint.lower())), ("", ""))


def _best(cues: dict[str, str], text: str) -> str:
    """The kind whose cue comes first: what follows is usually its reason."""
    found = [(match.start(), kind) for kind, pattern in cues.items() if (match := re.search(pattern, text))]
    return min(found)[1] if found else ""


def _is_directive(text: str) -> bool:
    """Whether the text orders something. A stated fact stays a fact, though in a chat it might be a rule."""
    from agent_recall_rules.capture.detector import detect

    order = r"(?i)(?:^|[.,;:!] )(?:please |you (?:should|must) )?"
    order += r"(?:no|never|always|don'?t|do not|stop|avoid|use|from now on)\b"
    order += "|不要|别|禁止|以后|必须"
    if len(text) > _LONGEST_RULE or not re.search(order, text.replace("’", "'")):
        return False
    return any(detection.clear for detection in detect(text))
