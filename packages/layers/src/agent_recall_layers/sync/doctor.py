"""What a git merge has left in the store's files, for `doctor`."""

import os
from collections.abc import Iterator

from agent_recall_core.api import Store
from agent_recall_core.records import Problem
from agent_recall_core.store import files, git, layout
from agent_recall_layers.sync import after_pull, opposites, union_merge
from agent_recall_layers.sync.settling import open_conflicts


def check(store: Store, *, fix: bool) -> Iterator[Problem]:
    yield from _merged_records(store, fix=fix)
    if fix:
        store.index.refresh(force=True)
    for pair in opposites.superseding_each_other(store):
        for record in sorted(pair, key=lambda record: record.path):
            other = record.field("superseded_by")
            yield Problem(record.path, f"it and {other} supersede each other; set one's status to active")
    yield from (Problem(each.record.path, each.question(600)) for each in open_conflicts(store))


def _merged_records(store: Store, *, fix: bool) -> Iterator[Problem]:
    """Records that git could not merge. `fix` writes out whole those in which it kept the lines of both."""
    paths = files.scan(store.root) if git.is_in_git(store.root) else {}
    for path in sorted(filter(layout.is_record, paths)):
        try:
            text = files.decode(files.read(os.path.join(store.root, path)) or b"")
        except (OSError, UnicodeError):
            continue  # The index reports it.
        if union_merge.has_conflict(text):
            yield Problem(path, "it holds a git conflict; keep what is right, and remove the markers")
        elif fix:
            after_pull.tidy(store, path)
