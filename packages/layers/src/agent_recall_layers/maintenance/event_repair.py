"""The part of `doctor` that finds what a crash has left in the logs of events."""

import os
from collections.abc import Iterator
from itertools import count

from agent_recall_core.memory import Store
from agent_recall_core.records import Problem
from agent_recall_core.store import files, layout


def cut_events(store: Store, *, fix: bool) -> Iterator[Problem]:
    """Lines that a writer left unfinished."""
    for path in sorted(files.scan(store.root, layout.EVENTS)):
        location = os.path.join(store.root, path)
        lines = (files.read(location) or b"").split(b"\n") if path.endswith(".jsonl") else []
        if cut := [number for number, line in zip(count(1), lines) if _is_cut(line)]:
            if fix:
                _blank(location, lines, set(cut))
            else:
                yield Problem(
                    path, f"line {cut[0]} is no whole event, and is skipped (`doctor --fix` clears it)"
                )


def _is_cut(line: bytes) -> bool:
    return bool(line.strip()) and not files.json_lines(line)


def _blank(location: str, lines: list[bytes], numbers: set[int]) -> None:
    """In place, since hooks append without a lock, and replacing the file would lose what they add."""
    with open(location, "r+b") as file:
        for number, line in enumerate(lines, 1):
            if number in numbers:
                file.write(b" " * len(line))
            file.seek(1 if number in numbers else len(line) + 1, os.SEEK_CUR)
