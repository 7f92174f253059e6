"""Keeps an open session from writing down again what the user has forgotten, or has called private.

The agent still has those words, and may repeat them. We have only their fingerprints.
"""

from __future__ import annotations

import json
import os
import re
from typing import TYPE_CHECKING

from agent_recall_core import clock
from agent_recall_core.loop.private import WORD, short_mark
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import fingerprint

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from agent_recall_core.loop.session import Session

_FORGOTTEN = f"{layout.LOCAL}/forgotten-phrases"
_CUT = "…"


def note_forgotten(root: str, phrases: Iterable[list[str]]) -> None:
    """Each phrase is given as its words, in lower case."""
    marks = [[short_mark(" ".join(words[:2])), len(words), fingerprint(" ".join(words))] for words in phrases]
    files.append_lines(os.path.join(root, _FORGOTTEN), [json.dumps({"at": clock.now(), "phrases": marks})])


def in_session(session: Session) -> Callable[[str], str]:
    forgotten, began = Forgotten(session.root), session.notes.last("began", "")
    private = {mark for marks in session.notes.all("private") for mark in marks}
    return lambda text: masked(forgotten.cut_from(text, since=began), private)


def masked(text: str, private: set[str]) -> str:
    if not private:
        return text
    return re.sub(WORD, lambda word: _CUT if short_mark(word[0].lower()) in private else word[0], text)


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
        from agent_recall_rules.language.quotes import quotable_spans, words_of

        spans, words = list(quotable_spans(text)), words_of(text)
        kept, done = [], 0
        for start, (place, _) in enumerate(spans):
            for length, mark in by_opening.get(short_mark(" ".join(words[start : start + 2])), ()):
                if fingerprint(" ".join(words[start : start + length])) == mark:
                    kept += [text[done:place], _CUT] if place >= done else []
                    done = max(done, spans[start + length - 1][1])
        return "".join([*kept, text[done:]])
