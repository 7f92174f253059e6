"""Tells `remember` the kind of a text that comes without a type."""

import re

from agent_recall_core.kinds import read_hint
from agent_recall_rules.capture.detector import detect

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
_OPENING = 2000
_LONGEST_RULE = 300
_ORDER = re.compile(
    r"(?i)(?:^|[.,;:!] )(?:please |you (?:should|must) )?"
    r"(?:no|never|always|don'?t|do not|stop|avoid|use|from now on)\b|不要|别|禁止|以后|必须"
)


def classify(text: str, hint: str) -> str | None:
    """None where the hint decides, or nothing in the text does."""
    opening = text[:_OPENING].lower()
    if read_hint(hint)[0]:
        return None
    if opening.startswith(("correction:", "rule:")):
        return "correction"
    if stated := _best(_STRONG_CUES, opening):
        return stated
    return "correction" if _is_directive(text) else _best(_WEAK_CUES, opening) or None


def _is_directive(text: str) -> bool:
    """Whether the text orders something. A stated fact stays a fact, though in a chat it might be a rule."""
    if len(text) > _LONGEST_RULE or not _ORDER.search(text.replace("’", "'")):
        return False
    return any(detection.clear for detection in detect(text))


def _best(cues: dict[str, str], text: str) -> str:
    """The kind whose cue comes first: what follows is usually its reason."""
    found = [(match.start(), kind) for kind, pattern in cues.items() if (match := re.search(pattern, text))]
    return min(found)[1] if found else ""
