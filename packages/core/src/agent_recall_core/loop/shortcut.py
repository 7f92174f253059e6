"""Spares most prompts the loading of the plugins, which takes a fifth of their hook's time."""

import os
from contextlib import suppress

from agent_recall_core.capture.detector import could_state_a_rule
from agent_recall_core.discovery import entry_points

# None of these has a detector of its own.
OUR_PACKAGES = frozenset(
    f"agent_recall_{name}" for name in ("bootstrap", "cli", "dashboard", "mcp", "semantic")
)
# One of these stands in a transcript wherever the user turned down a call and said why.
_SIGNS_OF_FEEDBACK = (b"reject", b"Feedback", b"user said")


def has_nothing_to_capture(prompt: str, transcript: str, lookback: int) -> bool:
    """True only if listening in full would find no rule, in the prompt or at the end of the transcript."""
    packages = {target.partition(":")[0].partition(".")[0] for target in entry_points().values()}
    if not packages <= OUR_PACKAGES:
        return False
    ending = _ending(transcript, lookback)
    return not any(sign in ending for sign in _SIGNS_OF_FEEDBACK) and not could_state_a_rule(prompt)


def _ending(path: str, size: int) -> bytes:
    if not os.path.isfile(path):
        return b""
    with suppress(OSError), open(path, "rb") as file:
        file.seek(max(os.fstat(file.fileno()).st_size - size, 0))
        return file.read()
    return b""
