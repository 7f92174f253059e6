"""Keeps what the user has called private from the handlers, which get only its words' fingerprints."""

import re

from agent_recall_core.loop.session import Session
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.text.private import without_private

WORD = r"[A-Za-z0-9]{3,}|[^\W_A-Za-z0-9]+"


def hide_private(session: Session) -> None:
    """Take what is between `<private>` tags out of the prompt, before any handler sees it."""
    typed = session.event.prompt
    session.event = session.event._replace(prompt=without_private(typed))
    if typed != session.event.prompt:
        session.note("private", sorted(private_marks(typed)))


def private_marks(prompt: str) -> set[str]:
    """Those of the words that stand only between `<private>` tags, or in a secret."""
    from agent_recall_core.text.redact import redact
    from agent_recall_core.text.tokens import STOP_WORDS

    whole, public = (re.findall(WORD, text.lower()) for text in (prompt, redact(prompt)))
    return set(map(short_mark, set(whole) - {*public, *STOP_WORDS, "private"}))


def short_mark(text: str) -> str:
    """So short that a great many texts share it, and it gives none of them away."""
    return fingerprint(text)[:4]
