"""The event log: JSON lines, in a file per writer and day, so that two machines never share a file."""

import json
import os
import zlib
from collections.abc import Sequence

from agent_recall_core.records import Event
from agent_recall_core.store import files, layout

# Hooks write these all the time, and losing the last few to a power cut harms nobody.
_NOT_WORTH_A_FLUSH = ("shown", "started", "heeded", "prevented")


def append(root: str, events: Sequence[Event]) -> None:
    if events:
        name = f"{events[0].at[:10]}--{_writer(root)}.jsonl"
        durable = any(event.type not in _NOT_WORTH_A_FLUSH for event in events)
        rows = [{key: value for key, value in event._asdict().items() if value} for event in events]
        files.append_lines(
            os.path.join(root, layout.EVENTS, name), [json.dumps(row) for row in rows], durable=durable
        )


def read(root: str, path: str, bookmark: str) -> tuple[list[Event], str] | None:
    """The events after a bookmark, and a new bookmark. None if what came before the bookmark has changed."""
    data = files.read(os.path.join(root, path))
    offset = int(bookmark.partition(":")[0] or 0)
    if data is None or (bookmark and bookmark != _bookmark(data[:offset])):
        return None
    rows = files.json_lines(data[offset:])
    found = (Event(*(str(row.get(name) or "") for name in Event._fields)) for row in rows)
    return [event for event in found if event.id and event.type], _bookmark(data[: data.rfind(b"\n") + 1])


def _bookmark(read_so_far: bytes) -> str:
    return f"{len(read_so_far)}:{zlib.crc32(read_so_far)}"


def _writer(root: str) -> str:
    """This copy of the store on this machine. Derived, since a stored name would be copied with the store."""
    # Appends on Windows are not atomic, so each process there is a writer of its own.
    machine = os.uname().nodename if os.name == "posix" else f"{os.environ.get('COMPUTERNAME')}{os.getpid()}"
    return f"{zlib.crc32(os.fsencode(machine + root)):08x}"
