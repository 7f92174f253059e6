"""Puts right what git's merge of two copies of the store has mixed. It runs before anything reads them.

Git is told to keep the lines of both sides. This takes the two versions apart, so that a rule never has the
words of one and the guard of the other. A rebase leaves no record of the two sides, so until the machine
that rebased has synced, another may ask needlessly.
"""

import json
import os
import time

from agent_recall_core.api import Record, Store, StoreError
from agent_recall_core.index.passages import record_id
from agent_recall_core.store import failures, files, layout, pulls
from agent_recall_layers import relinking
from agent_recall_layers.sync import conflicts, history, opposites, splitting, three_way, union_merge
from agent_recall_layers.sync.history import Merge
from agent_recall_layers.sync.storage import MergingStorage
from agent_recall_rules.ledger import instruction_files

_SECONDS = 2
"""Spent on a long history at one time. The next command or hook goes on from there."""


def catch_up(store: Store) -> None:
    if history.is_busy(store.root):
        return
    try:
        with store.storage.lock():
            if pulls.has_news(store.root):
                _catch_up(store)
    except StoreError as error:  # A store that is read-only or busy can still be read.
        failures.record(store.root, "tidying up after a pull", error)


def tidy(store: Store, path: str) -> None:
    """Write a record as it is read, if a merge has doubled something in its file."""
    with store.storage.lock():
        record, data = store.storage.read(path), files.read(store.storage.locate(path)) or b""
        if record and not record.problem and union_merge.needs_repair(record, data):
            relinking.rewrite(store, record)


def _catch_up(store: Store) -> None:
    state, started = pulls.state(store.root), time.time()
    finished = {"stamp": pulls.stamp(store.root), "head": history.head(store.root), "time": started}
    done, since = state.get("done", []), state.get("time", 0)
    for merge in history.merges(store.root, after=state.get("head", ""), since=since):
        if (name := f"{merge.first[:12]}-{merge.result[:12]}") in done:
            continue
        merged_files = merge.merged_files()
        for path in filter(layout.is_record, merged_files):
            if not merge.is_fast_forward:
                _merge_again(store, merge, path)
            tidy(store, path)
        _forget_again(store, merge)
        splitting.split_projects(store, merge, merged_files)
        done.append(name)
        if time.time() > started + _SECONDS:
            finished = {**state, "done": done}
            break
    if done:
        store.index.refresh(force=True)
        opposites.settle_mutual(store)
    opposites.settle_rules(store, changed_since=since)
    instruction_files.refresh(store)
    files.write(os.path.join(store.root, pulls.STATE), json.dumps(finished).encode(), durable=False)


def _merge_again(store: Store, merge: Merge, path: str) -> None:
    """Merge a record again, field by field, unless somebody has seen to it since."""
    current, data = store.storage.read(path), merge.read(merge.result, path) or b""
    result = MergingStorage.parse(path, data)
    if current is None or _text_and_guard(current) != _text_and_guard(result):
        return
    versions = [merge.read(commit, path) or b"" for commit in (merge.base(), merge.first, merge.second)]
    base, first, second = (MergingStorage.parse(path, version) for version in versions)
    is_by_hand = not set(data.splitlines()) <= {line for each in versions for line in each.splitlines()}
    if is_by_hand or first.problem or second.problem or current.field("kind") in union_merge.PAGES:
        return
    whole = three_way.merged(base, first, second)
    if current.problem:  # The lines of both are no longer YAML.
        files.write(store.storage.locate(path), versions[-1])
    else:
        whole = three_way.merged(result, whole, current)  # With what has been added since.
    relinking.rewrite(store, whole._replace(modified=current.modified))


def _forget_again(store: Store, merge: Merge) -> None:
    """Git brings back a file that one side forgot and the other changed, once its conflict is committed."""
    for path in filter(layout.is_record, merge.revived()):
        if record := store.storage.read(path):
            store.index.refresh_counts()
            if store.index.events([record_id(record)], ["forgotten"]):
                store.delete(path)


def _text_and_guard(record: Record) -> tuple[object, ...]:
    is_growing = layout.kind_of(record.path) in ("correction", "insight") and not record.problem
    text = union_merge.split_text(record.path, record.body)[0] if is_growing else record.body
    return text, record.meta.get("guard"), record.meta.get(conflicts.FIELD)
