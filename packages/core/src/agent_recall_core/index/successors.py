"""Finds what stands in the place of a superseded memory."""

from agent_recall_core.index.index import Index
from agent_recall_core.types.contracts import Storage
from agent_recall_core.types.search import Passage, Query


def current(index: Index, storage: Storage, passage: Passage, scope: Query) -> Passage | None:
    """The passage itself, or the start of its latest successor. None if that is gone or out of scope."""
    found: Passage | None = passage
    seen = set()
    while found and found.status == "superseded":
        record = storage.read(found.path)
        if record is None or found.path in seen:
            return None
        seen.add(found.path)
        successor = record.field("superseded_by")
        found = index.first_passage("id", successor, scope._replace(superseded=True))
    return found
