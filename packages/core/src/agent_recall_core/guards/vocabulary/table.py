"""Reads the vocabulary's tables."""

from typing import Any, cast

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.language.cues import Cues, Hit
from agent_recall_core.guards.language.words import Word

_MARKERS = {f"[{key}]": key for key in Check.__annotations__}


class Table:
    """A meaning is parsed only when its cue is met, since a hook may be waiting."""

    def __init__(self, key: str, *texts: str) -> None:
        self._key = key
        lines = "".join(texts).replace("|\n    ", "|").replace("\n    ", " ").splitlines()
        rows = (line.partition(" => ") for line in lines if line and not line.startswith("# "))
        self.rows = {cue: meaning for cue, _, meaning in rows}
        self._cues = Cues(self.rows)

    def find(self, words: list[Word]) -> list[Hit]:
        return self._cues.find(words)

    def checks(self, cue: str) -> list[Check]:
        return [self._read_check(text) for text in self.rows[cue].split(" [or] ")]

    def entries(self, words: list[Word]) -> list[str]:
        """For a table of plain lists: all that the words stand for."""
        return [entry for hit in self.find(words) for entry in self.rows[hit.cue].split("; ")]

    def _read_check(self, text: str) -> Check:
        fields: dict[str, list[str]] = {}
        key = self._key
        for word in text.split():
            if word in _MARKERS:
                key = _MARKERS[word]
            else:
                fields.setdefault(key, []).append(word)
        check: dict[str, Any] = {
            key: " ".join(words).replace("␣", " ").split("; ") for key, words in fields.items()
        }
        if "arguments" in check:
            pairs = (entry.partition("=") for entry in check["arguments"])
            check["arguments"] = {name: [glob] for name, _, glob in pairs}
        return cast("Check", check)
