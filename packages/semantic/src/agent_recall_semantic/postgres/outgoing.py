"""What of the store goes to the mirror."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from agent_recall_core.api import Store, redact
from agent_recall_semantic.postgres import search_text

_WITHDRAWN = ("retracted", "superseded")
# Only the machine that has a digest can tell whether it is stale, and a rollup is only links.
_LOCAL_KINDS = ("digest", "rollup")
_LABELS = ("tags", "applies_when", "aliases", "triggers", "topic", "scope")

Progress = Callable[[str, int, int], None]
"""Told what is being sent, how many are done, and of how many."""


class File(NamedTuple):
    path: str
    stamp: int


class Rows(NamedTuple):
    passages: list[dict[str, object]]
    withdrawn: list[dict[str, object]]


def key_of(path: str) -> str:
    return blake2b(path.encode(), digest_size=10).hexdigest()


def files(store: Store) -> dict[str, File]:
    """Every record that may leave this machine, by its key."""
    # Stamped before the index reads them, so that an edit in between is sent again and never missed.
    stamps = store.storage.scan()
    store.index.refresh(force=True)
    stays_local = store.stays_local()
    paths = (path for path in store.index.paths() if path in stamps and not stays_local(path))
    return {key_of(path): File(path, stamps[path]) for path in paths}


def forgettings(store: Store) -> dict[str, str]:
    """The id of each forgotten memory, by the id of the event."""
    return {event.id: event.subject for event in store.index.events_of_type("forgotten")}


def rows(store: Store, paths: Sequence[str]) -> Rows:
    records = {path: store.storage.read(path) for path in paths}
    found = Rows([], [])
    for passage in store.index.passages_where(path=paths):
        record, file = records[passage.path], key_of(passage.path)
        if passage.status in _WITHDRAWN:
            found.withdrawn.append({"file": file, "id": _clean(passage.id)})
        elif record and passage.status != "candidate" and passage.kind not in _LOCAL_KINDS:
            row = {name: _clean(value) for name, value in passage._asdict().items()}
            labels = _clean(" ".join(label for name in _LABELS for label in record.items(name)))
            searched = search_text.of_passage(f"{row['title']} {row['text']} {labels[:2000]}")
            found.passages.append(
                {**row, "file": file, "words": searched, "has_own_id": bool(record.field("id"))}
            )
    return found


def _clean(text: str) -> str:
    """Free of secrets, and of the one character that Postgres cannot store."""
    return redact(text.replace("\0", ""))
