"""`doctor`: everything in the store that is not working as its owner would think."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from agent_recall_core.api import Memory, Result, Store
from agent_recall_core.layer import ask_layers
from agent_recall_core.records import Problem
from agent_recall_core.store import failures, files, layout
from agent_recall_core.text.lines import count
from agent_recall_rules import settings

_NEARLY_FULL = 1 << 20


@dataclass(frozen=True)
class Fault:
    path: str
    message: str


@dataclass(frozen=True)
class Diagnosis(Result):
    problems: list[Fault]

    def card(self) -> str:
        lines = [f"{problem.path}\n  {problem.message}" for problem in self.problems]
        return "\n".join([count(len(lines), "problem"), *lines]) if lines else "No problems."


def doctor(memory: Memory, *, fix: bool = False) -> Diagnosis:
    """Name unreadable files, rules that do nothing, recent failures, and a store or index that is unusable.

    `fix` clears the log of failures, rebuilds a damaged index, and tidies up after a crash or a git merge.
    """
    store = memory.store
    store.catch_up()
    found = list(_unwritable(store))
    may_write = fix and not found
    if may_write:
        failures.clear(store.root)
    found += _cut_events(store, fix=may_write)
    found += _damaged_index(store, fix)
    store.index.refresh(force=True)
    of_layers = ask_layers(
        store, lambda layer: [Problem(*each) for each in layer.check(memory, fix=may_write)]
    )
    found += store.index.problems()
    found += [*chain.from_iterable(of_layers), *_failures(store)]
    found += [
        Problem(path, f"another file has its id, {shared}; change one")
        for shared, path in store.index.shared_ids()
    ]
    if problem := settings.of(memory).problem:
        found.append(Problem(layout.CONFIG, problem))
    return Diagnosis([Fault(store.storage.locate(path), message) for path, message in dict.fromkeys(found)])


def _cut_events(store: Store, *, fix: bool) -> Iterator[Problem]:
    """The lines in the logs of events that a crash has left unfinished."""
    for path in sorted(files.scan(store.root, layout.EVENTS)):
        location = os.path.join(store.root, path)
        lines = (files.read(location) or b"").split(b"\n") if path.endswith(".jsonl") else []
        if cut := [number for number, line in enumerate(lines, 1) if _is_cut(line)]:
            if fix:
                _blank(location, lines, set(cut))
            else:
                yield Problem(
                    path, f"line {cut[0]} is no whole event, and is skipped (`doctor --fix` clears it)"
                )


def _unwritable(store: Store) -> Iterator[Problem]:
    for folder in ("", layout.PROJECTS, layout.EVENTS, layout.LOCAL, layout.INDEX):
        path = os.path.join(store.root, folder).rstrip(os.sep)
        if os.path.exists(path) and not (os.path.isdir(path) and os.access(path, os.W_OK)):
            yield Problem(
                folder, "it is not a folder that you may write to, so nothing is saved or counted there"
            )
            if not folder:
                return
    if os.path.isdir(store.root) and shutil.disk_usage(store.root).free < _NEARLY_FULL:
        yield Problem("", "its disk is full, or nearly, and a write that does not fit is refused")


def _damaged_index(store: Store, fix: bool) -> Iterator[Problem]:
    """Damage that SQLite would not notice until a query met it. What it does notice is rebuilt unasked."""
    if store.index.is_sound():
        return
    if fix:
        store.index.discard()
    else:
        yield Problem(layout.INDEX, "the index is damaged (`doctor --fix` rebuilds it from the files)")


def _failures(store: Store) -> Iterator[Problem]:
    recent = failures.recent(store.root)
    times = Counter(failure.source for failure in recent)
    for source, last in {failure.source: failure for failure in recent}.items():
        message = f"{source} failed {count(times[source], 'time')}, last at {last.at}: {last.message}"
        yield Problem(failures.PATH, f"{message} (`doctor --fix` clears this)")


def _is_cut(line: bytes) -> bool:
    return bool(line.strip()) and not files.json_lines(line)


def _blank(location: str, lines: list[bytes], numbers: set[int]) -> None:
    """Overwrite these lines in place. Hooks append without a lock, so a new file could lose events."""
    with open(location, "r+b") as file:
        for number, line in enumerate(lines, 1):
            if number in numbers:
                file.write(b" " * len(line))
            file.seek(1 if number in numbers else len(line) + 1, os.SEEK_CUR)
