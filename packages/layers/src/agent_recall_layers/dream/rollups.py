"""Gathers each old week on a page and moves its entries to the archive, one week to a turn of the lock.

An entry stays in place if it has relative links, or if one of the user's own notes links to it by path.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from agent_recall_core.api import Record, Store
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count
from agent_recall_layers import addresses, relinking
from agent_recall_layers.dream.findings import Finding, every_project, is_ours
from agent_recall_layers.journal import entries, pages
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.journal.files import archive_folder, journal_folder

_AFTER_DAYS = 30
_LOCAL_MARKDOWN_LINK = re.compile(r"\]\((?![a-z]+:|[#/])<?([^)>#\n]+)")


class _Backlinks:
    """Which files link to which. It is read once and without the lock, so that a move holds that briefly."""

    def __init__(self, store: Store) -> None:
        self.sources: defaultdict[str, set[str]] = defaultdict(set)
        self.pinned: set[str] = set()
        """The files that cannot move without a change to their own text or to a person's note."""
        for record in store.records():
            relinking.with_links_changed(record, partial(self._note, record))
            for target in _LOCAL_MARKDOWN_LINK.findall(record.body):
                self.pinned |= {record.path, addresses.beside(record.path, target.replace("%20", " "))}

    def _note(self, source: Record, link: addresses.Link) -> None:
        target = addresses.destination(source.path, link)
        self.sources[target].add(source.path)
        if link.is_relative:
            self.pinned.add(source.path)
        if not is_ours(source):
            self.pinned.add(target)


def plan(store: Store) -> Iterator[Finding]:
    backlinks = cache(partial(_Backlinks, store))
    for memory in every_project(store)[1:]:
        for path, members in pages.weeks_due(memory, entries.days_ago(_AFTER_DAYS + 1), 1).items():
            page = store.storage.read(path)
            if page and not is_ours(page):
                continue
            movable = (entry.file for entry in members if entry.file not in backlinks().pinned)
            moves = {old: new for old in movable if (new := _place_in_archive(store, old))}
            if moves or not page or pages.missing(page, members):
                week, size = entries.week_of(members[0].date), count(len(members), "file")
                text = f"Rolled up {week} in the journal of {memory.project}: {size}"
                yield Finding(
                    "crystallized", text, act=partial(_roll_up, store, backlinks(), path, members, moves)
                )


def _place_in_archive(store: Store, path: str) -> str:
    """A file's path in the archive. Empty if it is there, the name is taken, or it is no plain file."""
    project, location = layout.project_of(path), store.storage.locate(path)
    new = archive_folder(project) + path.removeprefix(journal_folder(project))
    is_file = os.path.isfile(location) and not os.path.islink(location) and location.endswith(path[-3:])
    return new if is_file and layout.first_path(path) == path and store.storage.stamp(new) is None else ""


def _roll_up(
    store: Store, backlinks: _Backlinks, path: str, members: list[JournalEntry], planned: Mapping[str, str]
) -> bool:
    with store.storage.lock():
        present = [entry for entry in members if store.storage.stamp(entry.file) is not None]
        if not present:
            return False
        moves = {old: new for old, new in planned.items() if _place_in_archive(store, old) == new}
        # The renames come last. Until they are done the week stays due, and the rest can be repeated.
        linking = {path, *(source for old in moves for source in backlinks.sources[old])}
        relinking.relink(store, moves, among=store.read_all(linking))
        page = pages.week_page(store, path, present[0].date)
        pages.extend(
            store, page, [replace(entry, file=moves.get(entry.file, entry.file)) for entry in present]
        )
        for old, new in moves.items():
            relinking.rename(store, old, new)
    return True
