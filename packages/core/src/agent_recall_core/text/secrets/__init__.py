"""Three ways to tell a secret: by its shape, by its place in a known syntax, and by the name beside it.

Hooks redact in a new process each time. So a module is imported, and a pattern compiled, only for a text
that holds one of its clues. Every pattern is bounded, which keeps the time linear in the text's length.
"""

from agent_recall_core.text.secrets import catalog
from agent_recall_core.text.secrets.catalog import REDACTED, Span

__all__ = ["REDACTED", "find", "is_secret_field"]

# Turns each byte that can be part of a key into 1, and the others into 0.
_KEY_BYTES = bytes(chr(code).isalnum() or chr(code) in "_-+=" for code in range(128)).ljust(256, b"\0")
_LONG_RUN = b"\1" * 14


def find(text: str) -> list[Span]:
    """Where the secrets are. The spans are in no order, and may overlap."""
    lowered = text.replace("İ", "i").lower()  # That one letter would grow, and shift every position.
    spans = list(catalog.matches("places", text, lowered))
    if _LONG_RUN in text.encode(errors="replace").translate(_KEY_BYTES):
        from agent_recall_core.text.secrets import shapes

        spans += catalog.matches("formats", text, lowered)
        spans += shapes.find(text)
    if clues := catalog.name_clues(lowered):
        from agent_recall_core.text.secrets import named

        spans += named.find(text, lowered, clues)
    return spans


def is_secret_field(name: str, value: str) -> bool:
    if not catalog.name_clues(name.lower()):
        return False
    from agent_recall_core.text.secrets import names

    return names.is_secret(names.kind_of(name), names.LITERAL, value)
