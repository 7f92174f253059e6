"""Clears a forgotten memory out of the files that are no records: logs, drafts, snapshots and old indexes."""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from glob import escape, glob

from agent_recall_core.index import database
from agent_recall_core.store import files, layout
from agent_recall_core.text.quotes import Phrases

_DRAFTS = (files.LOCKED_DRAFT, f".{'[0-9a-f]' * 12}.tmp")


def drop_log_lines(root: str, names: Collection[str], phrases: Phrases) -> None:
    """Drop each line of this machine's logs that holds one of these ids or paths, or a phrase."""
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def is_clean(line: bytes) -> bool:
        return not any(named.search(text) or phrases.occur_in(text) for text in _texts_in(line))

    for path in glob(os.path.join(escape(root), layout.LOCAL, "**", "*.jsonl"), recursive=True):
        lines = (files.read(path) or b"").splitlines(keepends=True)
        if (kept := list(filter(is_clean, lines))) != lines:
            files.write(path, b"".join(kept))


def sweep(root: str, paths: Collection[str]) -> None:
    """Remove killed writers' drafts beside these records, rule snapshots and other versions' indexes."""
    index = os.path.join(root, layout.INDEX)
    folders = {root, *(os.path.join(root, posixpath.dirname(path)) for path in paths)}
    drafts = [
        path for folder in folders for name in _DRAFTS for path in glob(os.path.join(escape(folder), name))
    ]
    databases = glob(os.path.join(escape(index), "index-*.sqlite3*"))
    for path in (*drafts, *(each for each in databases if not each.startswith(database.file_in(index)))):
        with suppress(OSError):
            os.unlink(path)
    for snapshots in glob(os.path.join(escape(index), "rules-*")):
        shutil.rmtree(snapshots, ignore_errors=True)


def _texts_in(line: bytes) -> Iterator[str]:
    try:
        pending = [json.loads(line)]
    except (ValueError, RecursionError):  # The stump of a writer that was killed.
        pending = [line.decode(errors="replace").replace("\\n", " ")]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            pending += [*value, *value.values()]
        elif isinstance(value, list):
            pending += value
