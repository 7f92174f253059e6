"""Three ways to tell a secret: by its shape, by its place in a known syntax, and by the name beside it.

Hooks redact in a new process each time. So a module is imported, and a pattern compiled, only for a text
that holds one of its clues. Every pattern is bounded, which keeps the time linear in the text's length.
"""

from agent_recall_core.text.secrets import catalog
from agent_recall_core.text.secrets.catalog import REDACTED, Span

__all__ = ["REDACTED", "find", "is_secret_field"]

# Turns a byte of a key into the first of its class, and any other into a space.
_CLASSES = {
    "a": "abcdefghijklmnopqrstuvwxyz",
    "A": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "0": "0123456789",
    "-": "-_+/=.",
}
_BYTE_CLASS = {ord(member): ord(first) for first, members in _CLASSES.items() for member in members}
_OUTLINE = bytes(_BYTE_CLASS.get(byte, ord(" ")) for byte in range(256))
_SHORTEST_KEY = 16


def find(text: str) -> list[Span]:
    """Where the secrets are. The spans are in no order, and may overlap."""
    lowered = text.replace("İ", "i").lower()  # That one letter would grow, and shift every position.
    spans = _by_table("places", text, lowered)
    if _may_hold_a_key(text):
        from agent_recall_core.text.secrets import shapes

        spans += _by_table("formats", text, lowered)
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


def _by_table(table: str, text: str, lowered: str) -> list[Span]:
    if not (found := list(catalog.matches(table, text, lowered))):
        return []
    from agent_recall_core.text.secrets.values import LOOKS, look_of

    return [span for span, look in found if look == "any" or look_of(text[slice(*span)]) >= LOOKS.index(look)]


def _may_hold_a_key(text: str) -> bool:
    """Whether it has a long run with a digit, many capitals or no break, as most paths and names have not."""
    runs = text.encode(errors="replace").translate(_OUTLINE).split()
    return any(
        b"0" in run or run.count(b"A") > len(run) / 7 or b"a" * _SHORTEST_KEY in run
        for run in runs
        if len(run) >= _SHORTEST_KEY
    )
