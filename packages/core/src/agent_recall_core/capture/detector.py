"""Finds the standing rules in a prompt."""

import re

from agent_recall_core.capture.prose import own_words, sentences
from agent_recall_core.capture.signals import Detection, PromptContext

_NO_CONTEXT = PromptContext()
_CUE = re.compile(r"(?i)\b(?:never|always|no, (?:we )?use|don't use|from now on)\b|不要|以后")


def detect(prompt: str, context: PromptContext = _NO_CONTEXT) -> list[Detection]:
    """The rules that a prompt states, best first."""
    found = [text for text in sentences(own_words(prompt)) if _CUE.search(text)]
    return [Detection(text[:400], 0.9, clear=True) for text in found[:3]]
