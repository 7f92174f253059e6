"""Records whose text has fixed, named parts: lessons, skills and phases."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agent_recall_core.memory import Store


class Form(NamedTuple):
    labels: tuple[str, ...]
    marker: str = "## {}\n"
    """What opens a part."""
    separator: str = "\n\n"

    def fill(self, *texts: str) -> str:
        """The parts in the order of the labels, without the empty ones."""
        parts = []
        for label, text in zip(self.labels, texts, strict=True):
            if text:  # A line of the user's that looks like a marker must stay text.
                escaped = re.sub(rf"(?im)^(?=\\*(?:{self._markers}))", r"\\", f"{text}\n").rstrip("\n")
                opening = self.marker.format(label)
                parts.append(opening + ("\n" if opening.endswith("\n") else "") + escaped)
        return self.separator.join(parts)

    def read(self, body: str) -> list[str]:
        """The text of each part. Of two with one label, the later counts."""
        _, *pieces = re.split(rf"(?im)^({self._markers})", f"{body}\n")
        found = dict(zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True))
        texts = (found.get(self.marker.format(label).lower(), "") for label in self.labels)
        return [re.sub(rf"(?im)^\\(?=\\*(?:{self._markers}))", "", text).strip() for text in texts]

    @property
    def _markers(self) -> str:
        return "|".join(re.escape(self.marker.format(label)) for label in self.labels)


PHASE = Form(("Goal", "What was hard", "How solved", "Synthesis"))
SKILL = Form(("When", "Preconditions", "Steps", "Postconditions", "Pitfalls", "Evidence"))


def bullets(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def items_of(text: str) -> list[str]:
    """The items of a bulleted or numbered list."""
    found = re.split(r"(?m)^(?:[-*]|\d+[.)]) +", text)
    return [item.strip().replace("\n  ", "\n") for item in found if item.strip()]


def number_of(path: str) -> int:
    """The number that leads a file's name, or 0."""
    match = re.match(r"[0-9]{1,9}(?=-)", path.rpartition("/")[2])
    return int(match[0]) if match else 0


def next_number(store: Store, folder: str) -> int:
    return max(map(number_of, store.storage.scan(folder)), default=0) + 1


def without_empty(meta: Mapping[str, object]) -> dict[str, object]:
    """Front matter without its empty fields. A zero is a value."""
    return {name: value for name, value in meta.items() if value not in (None, "", [], ())}
