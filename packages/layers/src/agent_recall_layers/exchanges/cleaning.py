"""Makes what was said and done in a turn fit to keep."""

from agent_recall_core.text.fence import CLOSE, OPEN
from agent_recall_core.text.private import without_private
from agent_recall_core.text.redact import redact

_HEAD, _TAIL = 4000, 2000
# What is cut from a long text is read this far for secrets, so that the cut cannot leave half of one.
_MARGIN = 4000
_GAP = "\n…\n"


def cleaned(text: str) -> str:
    """Remove secrets, private passages, our own output, and the middle of a long text."""
    text = _without_our_output(without_private(text)).replace("\0", "")
    text = redact(_shortened(text, _HEAD + _MARGIN, _TAIL + _MARGIN))
    return "\n".join(line.rstrip() for line in _shortened(text, _HEAD, _TAIL).splitlines()).strip()


def _shortened(text: str, head: int, tail: int) -> str:
    return text if len(text) <= head + tail + len(_GAP) else text[:head] + _GAP + text[-tail:]


def _without_our_output(text: str) -> str:
    first, *others = text.split(OPEN)
    return first + "".join(piece.partition(CLOSE)[2] for piece in others)
