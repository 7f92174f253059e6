"""A machine's log of changes to rules, from which `undo` takes the last one back."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from agent_recall_core import clock
from agent_recall_core.memory import Memory
from agent_recall_core.records import Record, new_id
from agent_recall_core.store import files, layout
from agent_recall_rules.ledger import rulefile

_LOG = f"{layout.LOCAL}/changes/log.jsonl"
_MAX_BYTES = 1 << 20
_KEPT = 200
# These only grow, or serve merges.
_NOT_UNDONE = ("id", "created", "history", "text_revision")

Fields = dict[str, Any]


class Edit(NamedTuple):
    """The fields that one change gave other values."""

    subject: str
    """A rule's id; or for `share`, `trust` and `mute`, the path of the checkout."""
    before: Fields | None
    """None if the change made the rule."""
    after: Fields


class Change(NamedTuple):
    id: str
    at: str
    project: str
    """Where it was made."""
    edits: list[Edit]


_touched: ContextVar[dict[str, Edit] | None] = ContextVar("touched", default=None)
"""While a change is recorded: all the first and latest fields of each subject."""


@contextmanager
def recording(memory: Memory) -> Iterator[Change]:
    """Hold the write lock, and make all that is done to the rules inside one change for `undo`.

    The change has its edits once the block ends. Inside another such block, they go to that one.
    """
    change = Change(new_id(), clock.now(), memory.project, [])
    if _touched.get() is not None:
        yield change
        return
    touched: dict[str, Edit] = {}
    with memory.store.storage.lock():
        token = _touched.set(touched)
        try:
            yield change
        finally:
            _touched.reset(token)
            differences = map(_difference, touched.values())
            change.edits.extend(edit for edit in differences if edit.before != edit.after)
            if change.edits:
                _append(memory.store.root, change._replace(at=clock.now(), project=memory.project))


def track(subject: str, *, before: Fields | None, after: Fields) -> None:
    if (touched := _touched.get()) is not None:
        touched[subject] = Edit(subject, touched[subject].before if subject in touched else before, after)


def newest_first(root: str) -> list[Change]:
    found = []
    for row in reversed(files.json_lines(files.read(os.path.join(root, _LOG)))):
        try:
            found.append(Change(row["id"], row["at"], row["project"], [Edit(*edit) for edit in row["edits"]]))
        except (KeyError, TypeError):
            continue
    return found


def discard(root: str, change: Change) -> None:
    _write(root, [other for other in newest_first(root) if other.id != change.id])


def fields_of(record: Record) -> Fields:
    """A rule's front matter, with its words as `text` and its `project`."""
    own = {
        name: value
        for name, value in record.meta.items()
        if name not in _NOT_UNDONE and not name.startswith("merge_")
    }
    return {**own, "text": rulefile.wording(record.body), "project": layout.project_of(record.path)}


def _difference(whole: Edit) -> Edit:
    subject, old, new = whole
    if old is None:
        return Edit(subject, None, {})
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    # A missing key stays missing: a rule without `guard` has the one that its words give.
    before = {name: old[name] for name in names if name in old}
    return Edit(subject, before, {name: new.get(name) for name in names})


def _append(root: str, change: Change) -> None:
    path = os.path.join(root, _LOG)
    files.append_lines(path, [_line(change)], durable=False)
    if os.path.getsize(path) > _MAX_BYTES:
        _write(root, newest_first(root)[:_KEPT])


def _write(root: str, newest: list[Change]) -> None:
    lines = "".join(f"{_line(change)}\n" for change in reversed(newest))
    files.write(os.path.join(root, _LOG), lines.encode(errors="replace"), durable=False)


def _line(change: Change) -> str:
    return json.dumps(change._asdict(), ensure_ascii=False, default=str)
