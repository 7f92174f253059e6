"""Names a file after its content."""

import sys

from agent_recall_core.text.redact import REDACTED, redact
from agent_recall_core.text.tokens import STOP_WORDS, words

_SLUG_WORDS = 6
_SLUG_BYTES = 48
_REDACTED_CHARACTERS = 2000


def slug(text: str) -> str:
    """A file name from the leading words that carry meaning, in any script. It spells no secret."""
    text = redact(text[:_REDACTED_CHARACTERS]).replace(REDACTED, " ")
    found = [word.lower().replace("'", "") for word in words(text[:400])]
    telling = [word.rstrip("+#") for word in found if word not in STOP_WORDS] or found
    name = "-".join(list(dict.fromkeys(telling))[:_SLUG_WORDS])
    encoding = sys.getfilesystemencoding()  # A legacy locale cannot spell every name.
    name = name.encode(encoding, "ignore").decode(encoding)
    return name.encode()[:_SLUG_BYTES].decode(errors="ignore").strip("-") or "untitled"
