"""Carries out a plan to forget. The caller holds the lock."""

import os
import posixpath
from collections.abc import Collection
from contextlib import suppress
from glob import escape, glob

from agent_recall_core.index import database
from agent_recall_core.index.passages import memories
from agent_recall_core.layer import layers_of
from agent_recall_core.layer.forget_plan import ForgetPlan
from agent_recall_core.memory import Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import files, layout

_DRAFTS = (files.LOCKED_DRAFT, f".{'[0-9a-f]' * 12}.tmp")


def carry_out(store: Store, plan: ForgetPlan) -> None:
    """The memory itself goes last: after a crash in between, its id still leads to what is left."""
    for layer in layers_of(store):
        layer.before_forget(store, plan)
    for edited in plan.edited.values():
        store.save(edited)
    for step in plan.steps:
        step()
    for record, memory_id in reversed(plan.gone()):
        _erase(store, plan, record, memory_id)
    for layer in layers_of(store):
        layer.after_forget(store, plan)
    store.index.refresh(force=True)  # A storage may have taken the text out of other records too.
    store.index.purge()
    _sweep(store.root, [record.path for record in plan.touched()])


def _erase(store: Store, plan: ForgetPlan, record: Record, memory_id: str) -> None:
    if record.path in plan.paths:
        store.delete(record.path)
    else:
        record = store.storage.read(record.path) or record  # A rename may have changed its links.
        gone = {line for other, section in memories(record) if other == memory_id for line in section.lines}
        kept = [line for number, line in enumerate(record.body.split("\n")) if number not in gone]
        rest = "\n".join(kept)
        rest = plan.cut_from_rest(rest) if plan.cut_from_rest else rest
        store.save(record._replace(body=rest.strip("\n")))
    project = layout.project_of(record.path)
    store.log([Event.of("forgotten", memory_id, project)])


def _sweep(root: str, paths: Collection[str]) -> None:
    """Remove killed writers' drafts beside these records, and other versions' indexes."""
    index = os.path.join(root, layout.INDEX)
    folders = {root, *(os.path.join(root, posixpath.dirname(path)) for path in paths)}
    drafts = [path for each in folders for name in _DRAFTS for path in glob(os.path.join(escape(each), name))]
    databases = glob(os.path.join(escape(index), "index-*.sqlite3*"))
    for path in (*drafts, *(each for each in databases if not each.startswith(database.file_in(index)))):
        with suppress(OSError):
            os.unlink(path)
