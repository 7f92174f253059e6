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
from agent_recall_rules.ledger.rule import Rule

_LOG = f"{layout.LOCAL}/changes/log.jsonl"
_MAX_BYTES = 1 << 20
_KEPT = 200
# These only grow, or serve merges.
_NOT_UNDONE = ("id", "created", "history", "text_revision")

_touched: ContextVar[dict[str, tuple[Record | None, Record]] | None] = ContextVar("touched", default=None)


class Edit(NamedTuple):
    """What one change did to one rule. `text` and `project` stand among its front matter's fields."""

    rule: str
    before: dict[str, Any] | None
    """None if the change made the rule."""
    after: dict[str, Any]


class Change(NamedTuple):
    id: str
    at: str
    project: str
    """Where it was made."""
    edits: list[Edit]


@contextmanager
def recording(memory: Memory, id: str = "") -> Iterator[None]:
    """Hold the write lock, and log all that the ledger does inside as one change."""
    if _touched.get() is not None:
        yield
        return
    touched: dict[str, tuple[Record | None, Record]] = {}
    with memory.store.storage.lock():
        token = _touched.set(touched)
        try:
            yield
        finally:
            _touched.reset(token)
            edits = [_edit(rule_id, *records) for rule_id, records in touched.items()]
            if edits := [edit for edit in edits if edit.before != edit.after]:
                _append(memory.store.root, Change(id or new_id(), clock.now(), memory.project, edits))


def record_muting(memory: Memory, rules: list[Rule], *, off: bool) -> None:
    """`rules` are as they were before. A team rule goes by its path, since its id may be a personal one's."""
    changed = [rule for rule in rules if (rule.status == "muted") == off]
    if edits := [Edit(rule.path, {"muted": off}, {"muted": not off}) for rule in changed]:
        _append(memory.store.root, Change(new_id(), clock.now(), memory.project, edits))


def track(rule_id: str, before: Record | None, after: Record) -> None:
    if (touched := _touched.get()) is not None:
        touched[rule_id] = (touched.get(rule_id, (before,))[0], after)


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


def fields_of(record: Record) -> dict[str, Any]:
    own = {
        name: value for name, value in record.meta.items() if name not in _NOT_UNDONE and name[:6] != "merge_"
    }
    return {**own, "text": rulefile.wording(record.body), "project": layout.project_of(record.path)}


def _edit(rule_id: str, before: Record | None, after: Record) -> Edit:
    if before is None:
        return Edit(rule_id, None, {})
    old, new = fields_of(before), fields_of(after)
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    # A missing key stays missing: a rule without `guard` has the one that its words give.
    return Edit(rule_id, {name: old[name] for name in names if name in old}, {n: new.get(n) for n in names})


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
