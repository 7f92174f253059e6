"""Moves records without changing their ids or breaking the links into and out of them.

Each function expects its caller to hold the lock.
"""

import os
import posixpath
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from itertools import count
from typing import Any

from agent_recall_core.api import Record, Store
from agent_recall_core.store import files, layout
from agent_recall_layers import addresses

Change = Callable[[addresses.Link], str | None]


def move(store: Store, moves: Mapping[str, str], absorbed: Mapping[str, str] | None = None) -> None:
    """Move each file to its free path. Of the files that others will absorb, only the links move."""
    relink(store, {**moves, **(absorbed or {})})
    for old, new in moves.items():
        rename(store, old, new)
    store.index.refresh(force=True)


def relink(store: Store, moves: Mapping[str, str], among: Iterable[Record] | None = None) -> None:
    """Point the links at where these files are about to be: in all records, or only `among` some."""
    if not moves:
        return
    for record in store.records() if among is None else among:
        changed = with_links_changed(record, partial(_redirect, moves, record.path))
        if changed != record and not record.problem:
            rewrite(store, changed)


def rename(store: Store, old: str, new: str) -> None:
    """Move one file, and leave the links and the index to the caller."""
    _keep_ids(store, old, new)
    source, target = store.storage.locate(old), store.storage.locate(new)
    # A rename keeps every byte, but a storage may also present another kind of file as a record.
    if os.path.isfile(source) and os.path.basename(source) == posixpath.basename(old):
        files.make_folder(os.path.dirname(target))
        os.rename(source, target)
    elif record := store.storage.read(old):
        store.storage.write(record._replace(path=new))
        store.storage.delete(old)


def rewrite(store: Store, record: Record) -> None:
    """Write a record but keep the file's age, from which an undated note takes its date."""
    store.storage.write(record)
    if os.path.isfile(location := store.storage.locate(record.path)):
        os.utime(location, (record.modified, record.modified))


def joined_meta(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """The front matter of a file that absorbs another: lists are joined, and otherwise ours wins."""
    meta = dict(ours)
    for name, value in theirs.items():
        if isinstance(held := meta.setdefault(name, value), list) and isinstance(value, list):
            meta[name] = held + [item for item in value if item not in held]
    return meta


def _redirect(moves: Mapping[str, str], source: str, link: addresses.Link) -> str | None:
    target = addresses.destination(source, link)
    if not link.is_relative:
        return str(link._replace(target=moves[target].removesuffix(".md"))) if target in moves else None
    if source not in moves and target not in moves:
        return None
    # An attachment has a suffix of its own.
    target = target.removesuffix(".md") if target.removesuffix(".md") in moves else target
    return str(link._replace(target=addresses.address(moves.get(source, source), moves.get(target, target))))


def _keep_ids(store: Store, old: str, new: str) -> None:
    """A file without an id has ids that follow from its path, so it must remember where it was."""
    if not layout.is_record(old) or layout.first_path(old) == layout.first_path(new):
        return
    record = store.storage.read(old)
    if record and record.body and not (record.problem or record.field("id") or record.field("first_path")):
        rewrite(store, record.with_meta(first_path=layout.first_path(old)))


def with_links_changed(record: Record, change: Change) -> Record:
    """The record with its links changed. A front matter item that is left without its link goes."""
    meta = dict(record.meta)
    for field in addresses.FIELDS:
        if isinstance(items := meta.get(field), list) and items:
            meta[field] = [kept for item in items if (kept := _rewrite_item(item, change)) is not None]
            if not meta[field]:
                del meta[field]
    return record._replace(body=addresses.replace_links(record.body, change), meta=meta)


def _rewrite_item(item: Any, change: Change) -> Any:
    if isinstance(item, dict) and "to" in item:
        link = _rewrite_item(item["to"], change)
        return link and {**item, "to": link}
    if not isinstance(item, str) or not addresses.find_links(item):
        return item
    changed = addresses.replace_links(item, change)
    return changed if addresses.find_links(changed) else None


def free_path(store: Store, wanted: str, taken: Collection[str] = ()) -> str:
    """The path, with a number if a file has it."""
    stem, suffix = os.path.splitext(wanted)
    paths = (wanted if number == 1 else f"{stem}--{number}{suffix}" for number in count(1))
    return next(path for path in paths if store.storage.stamp(path) is None and path not in taken)
