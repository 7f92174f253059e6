"""The event log: JSON lines, in a file per writer and day, so that two machines never share a file.

A line is one event, or, once its month is compacted, a pack: all the events of one session on one day.
"""

import json
import os
import sys
import zlib
from collections.abc import Sequence
from io import BufferedReader
from typing import Any

from agent_recall_core.records import Event
from agent_recall_core.store import files, layout

# Hooks write these all the time, and losing the last few to a power cut harms nobody.
_NOT_WORTH_A_FLUSH = ("shown", "started", "heeded", "prevented")
_TAIL_BYTES = 4096
# What a pack keeps of an id: the rest after its type, subject and session, or all of it.
REST, WHOLE = "+", "="


def append(root: str, events: Sequence[Event]) -> None:
    if events:
        # Appends on Windows are not atomic, so each process there has a file of its own.
        process = "" if os.name == "posix" else f"-{os.getpid()}"
        name = f"{events[0].at[:10]}--{writer(root)}{process}.jsonl"
        durable = any(event.type not in _NOT_WORTH_A_FLUSH for event in events)
        rows = ({key: value for key, value in event._asdict().items() if value} for event in events)
        lines = [json.dumps(row) for row in rows]
        files.append_lines(os.path.join(root, layout.EVENTS, name), lines, durable=durable)


def read(root: str, path: str, bookmark: str) -> tuple[list[Event], str] | None:
    """The events after a bookmark, and a new bookmark. None if what came before the bookmark has changed."""
    try:
        with open(os.path.join(root, path), "rb") as file:
            place = _resume(file, bookmark) if bookmark else (0, 0)
            if place is None:
                return None
            offset, checksum = place
            file.seek(offset)
            data = file.read()
            whole_lines = data[: data.rfind(b"\n") + 1]
            bookmark = _bookmark(file, offset + len(whole_lines), zlib.crc32(whole_lines, checksum))
    except (FileNotFoundError, NotADirectoryError):
        return None
    found = (event for row in files.json_lines(data) for event in unpack(row))
    return sorted(found, key=lambda event: event.at), bookmark


def writer(root: str) -> str:
    """This copy of the store on this machine. Derived, since a stored name would be copied with the store."""
    if sys.platform == "win32":
        machine = os.environ.get("COMPUTERNAME", "")
    else:
        machine = os.uname().nodename
    return f"{zlib.crc32(os.fsencode(machine + root)):08x}"


def unpack(row: dict[str, Any]) -> list[Event]:
    """The events of one line, of either form."""
    single = Event(*(str(row.get(name) or "") for name in Event._fields))
    if not isinstance(runs := row.get("runs"), list):
        return [single] if single.id and single.type else []
    found = []
    for run in runs:
        if isinstance(run, list) and len(run) > 3:
            at, event_type, short_id, *subjects = map(str, run)
            for subject in subjects:
                start = f"{event_type}:{subject}:{single.session}" if short_id.startswith(REST) else ""
                found.append(Event(start + short_id[1:], at, event_type, subject, *single[-2:]))
    return found


def _bookmark(file: BufferedReader, offset: int, checksum: int) -> str:
    """How far a log was read, the checksum of all that, and two cheap signs that it is still the same."""
    start = file.seek(max(offset - _TAIL_BYTES, 0))
    return f"{offset}:{checksum}:{os.fstat(file.fileno()).st_ino}:{zlib.crc32(file.read(offset - start))}"


def _resume(file: BufferedReader, bookmark: str) -> tuple[int, int] | None:
    """A bookmark's offset and checksum, if they still hold. Only a log that just grew is taken on trust."""
    offset, checksum = map(int, bookmark.split(":")[:2])
    if os.fstat(file.fileno()).st_size > offset and _bookmark(file, offset, checksum) == bookmark:
        return offset, checksum
    file.seek(0)
    return (offset, checksum) if zlib.crc32(file.read(offset)) == checksum else None
