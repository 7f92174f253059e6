"""`journal_state`: structured state that one agent leaves for the next, a JSON block in one file a day.

A write adds to the lists `completed`, `failures` and `insights` and to the objects `state` and `counts`,
and replaces any other key. Each day starts empty. A store in git has a file for each change, so that two
machines never share one.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from agent_recall_core import arguments, clock
from agent_recall_core.api import InputError, Memory, Record, Result, StoreError, redact
from agent_recall_core.index.passages import date_of, record_id
from agent_recall_core.records import new_id
from agent_recall_core.store import git
from agent_recall_core.text.redact import redact_data
from agent_recall_layers.journal.files import archive_folder, journal_folder

_BLOCK = re.compile(r"(?ms)^```json\n(.*?)\n```$")
_LOGS = ("completed", "failures", "insights")
_TABLES = ("state", "counts")
_SHAPES = {**dict.fromkeys((*_LOGS, "next_actions"), list), **dict.fromkeys(_TABLES, dict)}
_EXAMPLE = '{"completed": [{"task": "login", "result": "shipped"}]}'


@dataclass(frozen=True)
class JournalState(Result):
    project: str
    date: str | None
    data: dict[str, Any]
    id: str | None = None
    path: str | None = None
    """None if no state was written."""

    def card(self) -> str:
        if not self.path:
            return f"{self.project} has no state{f' for {self.date}' if self.date else ''}."
        return f"State of {self.project} on {self.date}\n{_json(self.data)}"


def journal_state(
    memory: Memory, action: str = "read", data: Mapping[str, Any] | str | None = None, date: str | None = None
) -> JournalState:
    """`read` the newest state or that of a `date`, or `write` a JSON object into the day's state.

    A write adds to the lists completed, failures and insights and to the objects state and counts. Any
    other key, such as next_actions, is replaced.
    """
    action = arguments.choice("action", action, ("read", "write"))
    day = "" if date == "latest" else arguments.day("date", date)
    if action == "write":
        return _write(memory, _parse(data), day or clock.today())
    if data:
        raise InputError("Reading the state takes no data. Use the action write to save it.")
    memory.store.index.refresh()
    return newest_state(memory, day, day or "9") or JournalState(memory.project, day or None, {})


def newest_state(memory: Memory, since: str = "", until: str = "9") -> JournalState | None:
    records = _newest_day(memory, since, until)
    return _describe(memory, records) if records else None


def _newest_day(memory: Memory, since: str, until: str) -> list[Record]:
    """The files of the last day that has a state, oldest first."""
    store = memory.store
    newest = store.index.latest(1, kind="state", project=memory.project, since=since, until=until)
    entries = store.index.latest(kind="state", project=memory.project, date=[entry.date for entry in newest])
    entries.sort(key=lambda entry: (entry.created, entry.path))
    return list(store.read_all(entry.path for entry in entries))


def _write(memory: Memory, changes: dict[str, Any], day: str) -> JournalState:
    store = memory.store
    store.index.ensure_built()
    with memory.writing():
        folder, records = journal_folder(memory.project), _newest_day(memory, day, day)
        paths = [f"{each}/{day}.state.md" for each in (folder, archive_folder(memory.project))]
        records = records or list(store.read_all(paths))
        held = _describe(memory, records).data if records else {}
        meta = {"date": day, "kind": "state", "title": "State"}
        if git.is_in_git(store.root):  # Two copies would conflict in one file, so each change has its own.
            return _describe(memory, [*records, store.create(folder, f"{day}--state", _block(changes), meta)])
        blank = Record(paths[0], _block({}), {"id": new_id(), "created": clock.now(), **meta})
        last = records[-1] if records else blank
        body = _BLOCK.sub(lambda _: _block(_merged(held, changes)), last.body, count=1)
        return _describe(memory, [store.save(last._replace(body=body))])


def _merged(held: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = held | changes
    for key in held.keys() & changes.keys():
        if key in _LOGS and isinstance(held[key], list) and isinstance(changes[key], list):
            merged[key] = held[key] + [item for item in changes[key] if item not in held[key]]
        elif key in _TABLES and isinstance(held[key], dict) and isinstance(changes[key], dict):
            merged[key] = held[key] | changes[key]
    return merged


def _parse(data: object) -> dict[str, Any]:
    try:
        given = json.loads(data) if isinstance(data, str) else data
        text = _json(redact_data(dict(given))) if isinstance(given, Mapping) else "null"
        changes = json.loads(arguments.text("state", text))
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(
            f"The state is not valid JSON ({error}). Give an object such as {_EXAMPLE}."
        ) from None
    if not changes:
        raise InputError(f"The state must be a JSON object with at least one key, such as {_EXAMPLE}.")
    for key, shape in _SHAPES.items():
        if not isinstance(changes.get(key, shape()), shape):
            raise InputError(f"The state's {key} must be {'a list' if shape is list else 'an object'}.")
    return dict(changes)


def _describe(memory: Memory, records: list[Record]) -> JournalState:
    data, last = reduce(_merged, (_data(memory, record) for record in records)), records[-1]
    path = memory.store.storage.locate(last.path)
    return JournalState(memory.project, date_of(last), data, record_id(last), path)


def _data(memory: Memory, record: Record) -> dict[str, Any]:
    block = _BLOCK.search(redact(record.body))
    try:
        data = json.loads(block[1]) if block else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        path = memory.store.storage.locate(record.path)
        raise StoreError(f"{path} no longer holds a JSON object in a ```json block. Mend it or delete it.")
    return data


def _block(data: object) -> str:
    return f"```json\n{_json(data)}\n```"


def _json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False)
