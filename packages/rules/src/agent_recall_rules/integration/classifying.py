"""Tells `remember` when a text without a type is a rule."""

import re

from agent_recall_core.kinds import stated_kind
from agent_recall_rules.capture.detector import detect

_LONGEST_RULE = 300
_ORDER = re.compile(
    r"(?i)(?:^|[.,;:!] )(?:please |you (?:should|must) )?"
    r"(?:no|never|always|don'?t|do not|stop|avoid|use|from now on)\b|不要|别|禁止|以后|必须"
)


def is_directive(text: str, hint: str) -> bool:
    """Whether the text orders something. A stated fact stays a fact, though in a chat it might be a rule."""
    if stated_kind(text, hint) or len(text) > _LONGEST_RULE or not _ORDER.search(text.replace("’", "'")):
        return False
    return any(detection.clear for detection in detect(text))
