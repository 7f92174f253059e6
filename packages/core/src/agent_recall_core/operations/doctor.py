"""`doctor`: everything in the store that is not working as its owner would think."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations import doctor_files
from agent_recall_core.records import Problem
from agent_recall_core.results import Result
from agent_recall_core.store import failures, layout
from agent_recall_core.text.lines import count
from agent_recall_rules.ledger import rulebook, unsettled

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
    found += [*doctor_files.cut_events(store, may_write), *doctor_files.merged_records(store, may_write)]
    found += _damaged_index(store, fix)
    store.index.refresh(force=True)
    found += [*doctor_files.superseded_in_turn(store), *doctor_files.questions(memory)]
    found += [*doctor_files.unreadable(store), *_inert_rules(store), *_failures(store)]
    found += [
        Problem(path, f"another file has its id, {shared}; change one")
        for shared, path in store.index.shared_ids()
    ]
    if problem := memory.settings.problem:
        found.append(Problem(layout.CONFIG, problem))
    return Diagnosis([Fault(store.storage.locate(path), message) for path, message in dict.fromkeys(found)])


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


def _inert_rules(store: Store) -> Iterator[Problem]:
    yield from (Problem(rule.path, rule.problem) for rule in rulebook.load_all(store) if rule.problem)
    for rule in rulebook.load_all(store):
        if rule.guard and unsettled.has_old_guard(store, rule):
            yield Problem(
                rule.path,
                f"its guard, which {rule.guard.describe()}, binds, but today's compiler would not make it. "
                f"Keep it with `agent-recall corrections confirm {rule.id}`, or mend it with /arrules",
            )
    for path in sorted(store.storage.scan()):
        if layout.kind_of(path) == "correction" and not layout.is_record(path):
            yield Problem(path, "it is not read as a rule, because its name does not end in .md")


def _failures(store: Store) -> Iterator[Problem]:
    recent = failures.recent(store.root)
    times = Counter(failure.source for failure in recent)
    for source, last in {failure.source: failure for failure in recent}.items():
        message = f"{source} failed {count(times[source], 'time')}, last at {last.at}: {last.message}"
        yield Problem(failures.PATH, f"{message} (`doctor --fix` clears this)")
