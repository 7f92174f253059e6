"""Gathers each old week on a page and moves its entries to the archive, one week to a turn of the lock.

An entry stays in place if it has relative links, or if one of the user's own notes links to it by path.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from agent_recall_core.memory import Store
from agent_recall_core.store import files, layout
from agent_recall_core.text.lines import count
from agent_recall_layers.dream.backlinks import Backlinks
from agent_recall_layers.dream.findings import Finding, every_project, found, is_ours
from agent_recall_layers.journal import entries, pages
from agent_recall_layers.journal.entries import JournalEntry

_AFTER_DAYS = 30


def plan(store: Store) -> Iterator[Finding]:
    backlinks = cache(partial(Backlinks, store))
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
                yield found(
                    "crystallized", text, act=partial(_roll_up, store, backlinks(), path, members, moves)
                )


def _place_in_archive(store: Store, path: str) -> str:
    """Empty if the file is there already, its name is taken, or it is no file of its own."""
    project, location = layout.project_of(path), store.storage.locate(path)
    new = layout.journal_archive(project) + path.removeprefix(layout.journal(project))
    is_file = os.path.isfile(location) and not os.path.islink(location) and location.endswith(path[-3:])
    return new if is_file and layout.first_path(path) == path and store.storage.stamp(new) is None else ""


def _roll_up(
    store: Store, backlinks: Backlinks, path: str, members: list[JournalEntry], planned: Mapping[str, str]
) -> bool:
    with store.storage.lock():
        present = [entry for entry in members if store.storage.stamp(entry.file) is not None]
        if not present:
            return False
        moves = {old: new for old, new in planned.items() if _place_in_archive(store, old) == new}
        # The renames come last. Until they are done the week stays due, and the rest can be repeated.
        backlinks.redirect(moves, also=[path])
        page = pages.week_page(store, path, present[0].date)
        pages.extend(
            store, page, [replace(entry, file=moves.get(entry.file, entry.file)) for entry in present]
        )
        for old, new in moves.items():
            files.make_folder(os.path.dirname(store.storage.locate(new)))
            os.rename(store.storage.locate(old), store.storage.locate(new))
    return True
