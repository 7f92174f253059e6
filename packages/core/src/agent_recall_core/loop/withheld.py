"""Keeps an open session from writing down again what the user has forgotten, or has called private.

The agent still has those words, and may repeat them. We have only their fingerprints.
"""

from __future__ import annotations

import json
import os
import re
from typing import TYPE_CHECKING

from agent_recall_core import clock
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.text.private import without_private

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from agent_recall_core.loop.session import Session

_FORGOTTEN = f"{layout.LOCAL}/forgotten-phrases"
_PRIVATE_WORD = r"[A-Za-z0-9]{3,}|[^\W_A-Za-z0-9]+"
_CUT = "…"


def note_forgotten(root: str, phrases: Iterable[list[str]]) -> None:
    """Each phrase is given as its words, in lower case."""
    marks = [[_short(" ".join(words[:2])), len(words), fingerprint(" ".join(words))] for words in phrases]
    files.append_lines(os.path.join(root, _FORGOTTEN), [json.dumps({"at": clock.now(), "phrases": marks})])


def in_session(session: Session) -> Callable[[str], str]:
    forgotten, began = Forgotten(session.root), session.notes.last("began", "")
    private = {mark for marks in session.notes.all("private") for mark in marks}
    return lambda text: masked(forgotten.cut_from(text, since=began), private)


def hide_private(session: Session) -> None:
    """Take what is between `<private>` tags out of the prompt, before any handler sees it."""
    typed = session.event.prompt
    session.event = session.event._replace(prompt=without_private(typed))
    if typed != session.event.prompt and (session.settings.capture or os.path.isdir(session.root)):
        session.note("private", sorted(private_marks(typed)))


def private_marks(prompt: str) -> set[str]:
    """Those of the words that stand only between `<private>` tags, or in a secret."""
    from agent_recall_core.text.redact import redact
    from agent_recall_core.text.tokens import STOP_WORDS

    whole, public = (re.findall(_PRIVATE_WORD, text.lower()) for text in (prompt, redact(prompt)))
    return set(map(_short, set(whole) - {*public, *STOP_WORDS, "private"}))


def masked(text: str, private: set[str]) -> str:
    if not private:
        return text
    return re.sub(_PRIVATE_WORD, lambda word: _CUT if _short(word[0].lower()) in private else word[0], text)


class Forgotten:
    def __init__(self, root: str) -> None:
        self._rows = files.json_lines(files.read(os.path.join(root, _FORGOTTEN)))

    def cut_from(self, text: str, *, since: str) -> str:
        """Without what was forgotten after that time. Whoever says it again later means it to be kept."""
        by_opening: dict[str, list[tuple[int, str]]] = {}
        for row in self._rows:
            for opening, length, mark in row["phrases"] if row["at"] >= since else ():
                by_opening.setdefault(opening, []).append((length, mark))
        if not by_opening:
            return text
        from agent_recall_core.text.quotes import quotable_spans, words_of

        spans, words = list(quotable_spans(text)), words_of(text)
        kept, done = [], 0
        for start, (place, _) in enumerate(spans):
            for length, mark in by_opening.get(_short(" ".join(words[start : start + 2])), ()):
                if fingerprint(" ".join(words[start : start + length])) == mark:
                    kept += [text[done:place], _CUT] if place >= done else []
                    done = max(done, spans[start + length - 1][1])
        return "".join([*kept, text[done:]])


def _short(text: str) -> str:
    """So short that a great many texts share it, and it gives none of them away."""
    return fingerprint(text)[:4]
