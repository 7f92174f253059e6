"""Clears a forgotten memory out of this machine's logs and snapshots."""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from glob import escape, glob

from agent_recall_core.store import files, layout
from agent_recall_rules.language.quotes import Phrases


def drop_lines(root: str, names: Collection[str], phrases: Phrases) -> None:
    """Drop each line of this machine's logs that holds one of these ids or paths, or a phrase."""
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def is_clean(line: bytes) -> bool:
        return not any(named.search(text) or phrases.occur_in(text) for text in _texts_in(line))

    for path in glob(os.path.join(escape(root), layout.LOCAL, "**", "*.jsonl"), recursive=True):
        lines = (files.read(path) or b"").splitlines(keepends=True)
        if (kept := list(filter(is_clean, lines))) != lines:
            files.write(path, b"".join(kept))


def drop_snapshots(root: str) -> None:
    """Those of other versions too."""
    for snapshots in glob(os.path.join(escape(root), layout.INDEX, "rules-*")):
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
