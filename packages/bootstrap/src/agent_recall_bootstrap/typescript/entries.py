"""An entry is a record made from the TypeScript version's JSON files, with the way to delete it there."""

import json
import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple

from agent_recall_core.plugins import Event, Record, decode_text, write_atomically


class Entry(NamedTuple):
    record: Record
    sources: Sequence[str]
    """The files that it is made from, the main one first."""
    remove: Callable[[], None]
    """Takes it out of those files, and leaves the rest of them."""
    events: Sequence[Event] = ()


class JsonFiles:
    """Reads and edits JSON files by their paths from the root, and notes those that are damaged."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._damaged: dict[str, tuple[str, str]] = {}

    def read(self, path: str, shape: type = dict) -> Any:
        """The file's value; an empty one of the shape if it is missing or damaged."""
        document = ""
        try:
            with open(os.path.join(self.root, path), "rb") as file:
                document = decode_text(file.read())
            if isinstance(value := json.loads(document), shape):
                return value
            self._damaged[path] = (
                document,
                f"it does not hold a JSON {'array' if shape is list else 'object'}",
            )
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._damaged[path] = ("", f"it cannot be read ({error.strerror})")
        except (ValueError, RecursionError) as error:
            self._damaged[path] = (document, f"it is not valid JSON ({error})")
        return shape()

    def edit(self, path: str, shape: type, change: Callable[[Any], object]) -> None:
        """Let `change` alter the value in place. A damaged file stays as it is."""
        value = self.read(path, shape)
        before = json.dumps(value)
        if value:
            change(value)
        if json.dumps(value) != before:
            document = json.dumps(value, indent=2, ensure_ascii=False)
            write_atomically(os.path.join(self.root, path), document.encode(errors="backslashreplace"))

    def remove(self, *paths: str) -> None:
        for path in paths:
            os.unlink(os.path.join(self.root, path))

    def damaged(self, folder: str) -> Iterator[Entry]:
        """A record in `folder` for each damaged file, which gets it reported and keeps it searchable."""
        for path, (document, problem) in self._damaged.items():
            record = Record(f"{folder}/{identifier(path)}.md", document, {"kind": "note"}, problem=problem)
            yield Entry(record, [path], partial(self.remove, path))


def identifier(*parts: str) -> str:
    """An id like ours that is the same at every reading. Theirs are not unique."""
    return "m" + blake2b("\0".join(parts).encode(errors="replace"), digest_size=6).hexdigest()


def drop(items: object, is_gone: Callable[[dict[str, Any]], object]) -> None:
    """Remove objects from a list in place."""
    if isinstance(items, list):
        items[:] = [item for item in items if not (isinstance(item, dict) and is_gone(item))]


def non_empty(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def wording(text: str) -> str:
    """What stays of a text when case, spacing and punctuation are ignored."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).casefold())) or text
