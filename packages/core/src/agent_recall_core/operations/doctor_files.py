"""The part of `doctor` that finds what a crash or a merge has left in the store's files."""

import os
from collections.abc import Iterator
from itertools import count

from agent_recall_core.index.passages import record_id
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations import identity
from agent_recall_core.records import Problem
from agent_recall_core.store import conflicts, files, git, layout, merges
from agent_recall_layers.sync import after_pull
from agent_recall_layers.sync.conflicts import open_conflicts


def cut_events(store: Store, fix: bool) -> Iterator[Problem]:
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


def merged_records(store: Store, fix: bool) -> Iterator[Problem]:
    """Records that git could not merge. `fix` writes out whole those in which it kept the lines of both."""
    paths = files.scan(store.root) if git.is_in_git(store.root) else {}
    for path in sorted(filter(layout.is_record, paths)):
        try:
            text = files.decode(files.read(os.path.join(store.root, path)) or b"")
        except (OSError, UnicodeError):
            continue  # The index reports it.
        if merges.has_conflict(text):
            yield Problem(path, "it holds a git conflict; keep what is right, and remove the markers")
        elif fix:
            after_pull.tidy(store, path)


def unreadable(store: Store) -> list[Problem]:
    return [problem for problem in store.index.problems() if problem.message != conflicts.OPEN]


def questions(memory: Memory) -> list[Problem]:
    """What only the user can say: which project this is, and which of two machines is right."""
    found = [Problem(layout.project_folder(memory.project), each) for each in identity.questions(memory)]
    return found + [Problem(each.record.path, each.question(600)) for each in open_conflicts(memory.store)]


def superseded_in_turn(store: Store) -> Iterator[Problem]:
    """Pairs of which each copy of the store kept the other, so that after the merge neither holds."""
    records = list(filter(None, map(store.storage.read, store.index.paths(status="superseded"))))
    successors = {record_id(record): record.field("superseded_by") for record in records}
    for record in records:
        if successors.get(other := record.field("superseded_by")) == record_id(record):
            yield Problem(record.path, f"it and {other} supersede each other; set one's status to active")


def _is_cut(line: bytes) -> bool:
    return bool(line.strip()) and not files.json_lines(line)


def _blank(location: str, lines: list[bytes], numbers: set[int]) -> None:
    """In place, since hooks append without a lock, and replacing the file would lose what they add."""
    with open(location, "r+b") as file:
        for number, line in enumerate(lines, 1):
            if number in numbers:
                file.write(b" " * len(line))
            file.seek(1 if number in numbers else len(line) + 1, os.SEEK_CUR)
