"""The two things that a store holds: records, which are memories, and events, which are counts.

They are named tuples because hooks load them, and importing `dataclasses` would cost a hook its budget.
"""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from agent_recall_core import clock


def new_id() -> str:
    # A leading letter keeps YAML and spreadsheets from reading an id as a number.
    return "m" + os.urandom(5).hex()


class Record(NamedTuple):
    """One markdown file."""

    path: str
    """Relative to the store's root, with forward slashes."""
    body: str
    meta: Mapping[str, Any]
    """The front matter, in JSON's types."""
    modified: float = 0.0
    problem: str = ""
    """Why the file could not be parsed. Its whole text is then the body, and it is never rewritten."""

    def field(self, name: str) -> str:
        """A front matter value as text, whatever type a hand edit gave it."""
        value = self.meta.get(name)
        if isinstance(value, bool):
            return str(value).lower()
        return "" if value is None else str(value).strip()

    def flag(self, name: str) -> bool:
        return self.field(name).lower() in ("true", "yes", "on")

    def number(self, name: str) -> float | None:
        """A value such as `0.70` is kept as it was typed, and is still a number to us."""
        text = self.field(name)
        return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else None

    def items(self, name: str) -> list[str]:
        value = self.meta.get(name) or []
        return [str(item) for item in value] if isinstance(value, list) else [str(value)]

    def with_meta(self, **changes: object) -> "Record":
        return self._replace(meta={**self.meta, **changes})


class Event(NamedTuple):
    """Something that happened to a memory. It holds no memory text, and one id counts once."""

    id: str
    at: str
    type: str
    subject: str
    project: str = ""
    session: str = ""

    @classmethod
    def of(cls, type: str, subject: str, project: str = "", session: str = "", occasion: str = "") -> "Event":
        """A new event. Those with one type, subject and `occasion` get one id."""
        key = f"{type}:{subject}:{occasion}" if occasion else os.urandom(10).hex()
        return cls(key, clock.now(), type, subject, project, session)


class Problem(NamedTuple):
    """Something in the store that needs a person."""

    path: str
    message: str
