"""`dream`: the nightly upkeep of the whole store, without a model.

It plans without the write lock and takes it for one change at a time, so live sessions go on. A second run
changes nothing, a step that fails stops no other, and after a kill the next dream finishes the work. A dry
run plans each step on the store as it is, so it misses what one step would bring about in the next.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from agent_recall_core import arguments, clock
from agent_recall_core.api import Memory, Result, Store, redact
from agent_recall_core.layer import layers_of
from agent_recall_core.plugins import Chore, Layer
from agent_recall_core.store import layout
from agent_recall_core.store.claims import all_slugs
from agent_recall_core.text.lines import one_line
from agent_recall_layers.awareness import page
from agent_recall_layers.dream import (
    compaction,
    conflicts,
    decay,
    duplicates,
    erasing,
    graduation,
    reports,
    rollups,
    state,
    top_insights,
)
from agent_recall_layers.dream.findings import DreamNote, Finding
from agent_recall_rules.ledger import rulebook

Plan = Callable[[Store], Iterator[Finding]]
Progress = Callable[[str, int, int], None]
"""Is told, again and again, the name of the step at work, how many are done, and of how many."""

# No step makes work for an earlier one, so a second dream finds nothing to do.
_STEPS: dict[str, Plan] = {
    "folding": duplicates.plan,
    "graduation": graduation.plan,
    "awareness": top_insights.plan,
    "decay": decay.plan,
    "expiry": decay.plan_expiry,
    "contradictions": conflicts.plan,
    "journals": rollups.plan,
    "compaction": compaction.plan,
}
# Longer than a waiting writer sleeps between two tries for the lock.
_PAUSE = 0.01
_WAIT_FOR_ANOTHER_DREAM = 60
_NOTES_ON_CARD = 10


@dataclass(frozen=True)
class DreamReport(Result):
    date: str
    path: str
    learned: list[DreamNote]
    decayed: list[DreamNote]
    crystallized: list[DreamNote]
    contradictions: list[DreamNote]

    def card(self) -> str:
        return "\n".join([f"Dream of {self.date}", *self._lines(_NOTES_ON_CARD)])

    def _lines(self, most: int | None) -> list[str]:
        lines = []
        for section in reports.SECTIONS:
            if notes := getattr(self, section):
                lines.append(f"  {section.capitalize()} ({len(notes)})")
                lines += [f"    {reports.line(note)}" for note in notes[:most]]
                lines += [f"    and {len(notes) - most} more"] if most and len(notes) > most else []
        return lines or ["  Nothing to do."]


@dataclass(frozen=True)
class Dreamt(DreamReport):
    """What this run added to the day's report, or would add."""

    dry_run: bool
    failures: list[str]
    """What went wrong. The other steps were done all the same."""

    def card(self) -> str:
        if self.dry_run:
            return "\n".join(["A dream would report this. Nothing was changed.", *self._lines(None)])
        return f"{super().card()}\nReport: {self.path}"


@dataclass(frozen=True)
class DreamReports(Result):
    reports: list[DreamReport]

    def card(self) -> str:
        return "\n".join(report.card() for report in self.reports) or "There has been no dream yet."


def dream(memory: Memory, *, dry_run: bool = False, progress: Progress | None = None) -> Dreamt:
    """Consolidate every project, and write the day's report. `dry_run` only gives the plan."""
    store, day = memory.store, clock.today()
    progress = progress or (lambda step, done, total: None)
    notes, failures = _run_steps(store, progress, dry_run=True) if dry_run else _dream(store, day, progress)
    return Dreamt(**vars(_report(store, day, notes)), dry_run=dry_run, failures=failures)


def dream_reports(memory: Memory, limit: int = 30, *, project_only: bool = False) -> DreamReports:
    """The latest reports, the newest first. `project_only` keeps what is about this project or is global."""
    store = memory.store
    latest = reports.days(store)[::-1][: arguments.positive("limit", limit)]
    if project_only:
        store.index.refresh()

    def notes_of(day: str) -> Iterator[DreamNote]:
        return (note for note in reports.notes(store, day) if not project_only or _concerns(memory, note))

    return DreamReports([_report(store, day, notes_of(day)) for day in latest])


def dream_warning(memory: Memory) -> str:
    """Say that the last dream failed, or that the nightly one is overdue. Empty when all is well."""
    return state.warning(memory.store.root)


def expect_dreams(memory: Memory, nightly: bool) -> None:
    """Say whether this machine has a nightly job. If so, briefings warn when it is overdue."""
    with memory.store.storage.lock():
        state.update(memory.store.root, scheduled=clock.today() if nightly else "")


def _concerns(memory: Memory, note: DreamNote) -> bool:
    """A note that quotes no memory names its project, or is about the store."""
    paths = [path for memory_id in note.ids for path in memory.store.index.paths_of(memory_id)]
    owners = set(map(layout.project_of, paths))
    if not owners:
        words = [word.rstrip(",.:") for word in note.text.split()]
        named = {name for before, name in pairwise(words) if before in ("in", "of")}
        owners = named.intersection(all_slugs(memory.store.root))
    return memory.project in owners or owners <= {layout.GLOBAL}


def _dream(store: Store, day: str, progress: Progress) -> tuple[list[DreamNote], list[str]]:
    with store.storage.lock():  # A store that cannot be written fails here, with a clear message.
        dreaming = state.lock(store.root, _WAIT_FOR_ANOTHER_DREAM)
    with dreaming:
        _record(store, day=day, outcome=state.STARTED)
        if interrupted := reports.pending(store.root):
            reports.extend(store, day, interrupted)
        store.index.refresh(force=True)
        if erasing.erase_forgotten(store):
            store.index.purge()
        notes, failures = _run_steps(store, progress, dry_run=False)
        reports.extend(store, day, notes)
        reports.clear_pending(store.root)
        _rebuild_derived_files(store)
        if failures:
            _record(store, outcome=state.FAILED)
        else:
            _record(store, outcome=state.FINISHED, finished=day)
    return notes, failures


def _run_steps(store: Store, progress: Progress, *, dry_run: bool) -> tuple[list[DreamNote], list[str]]:
    known = {reports.line(note) for note in reports.every_note(store)}
    notes, failures = [], []
    # A layer goes first, so that what it changes is consolidated in the same night.
    with_upkeep = (layer for layer in layers_of(store) if type(layer).upkeep is not Layer.upkeep)
    steps: list[tuple[str, Plan]] = [
        *((layer.name, partial(_chores, layer)) for layer in with_upkeep),
        *_STEPS.items(),
    ]
    for done, (name, plan) in enumerate(steps):
        try:
            store.index.refresh(force=True)
            progress(name, done, len(steps))
            for finding in plan(store):
                progress(name, done, len(steps))
                note = finding.note
                is_done = dry_run or _carry_out(store, finding)
                if note and is_done and (finding.act or reports.line(note) not in known):
                    notes.append(note)
        except Exception as error:  # Nobody is watching, and the other steps are still worth doing.
            failures.append(f"{name}: {one_line(redact(str(error) or repr(error)), 300)}")
    progress("", len(steps), len(steps))
    return notes, failures


def _chores(layer: Layer, store: Store) -> Iterator[Finding]:
    """The upkeep that a layer asks for."""

    def run(chore: Chore) -> bool:
        chore.run()
        return True

    for chore in layer.upkeep(store):
        if chore.section not in reports.SECTIONS:
            raise ValueError(
                f"a Chore's section is one of {', '.join(reports.SECTIONS)}, not {chore.section!r}"
            )
        yield Finding(chore.section, redact(chore.text), chore.ids, partial(run, chore))


def _carry_out(store: Store, finding: Finding) -> bool:
    if not finding.act:
        return True
    if finding.note:
        reports.add_pending(store.root, finding.note)
    time.sleep(_PAUSE)
    return finding.act()


def _rebuild_derived_files(store: Store) -> None:
    """Spares the next hook this work. An `awareness.md` that a person wrote stays, until a rule graduates."""
    store.index.refresh(force=True)
    rulebook.load_all(store)
    if not page.is_by_hand(store) or graduation.graduates(store):
        page.rewrite(store)


def _record(store: Store, **changes: str) -> None:
    with store.storage.lock():
        state.update(store.root, **changes)


def _report(store: Store, day: str, notes: Iterable[DreamNote]) -> DreamReport:
    listed = list(notes)
    sections = ([note for note in listed if note.section == section] for section in reports.SECTIONS)
    return DreamReport(day, store.storage.locate(reports.path_of(day)), *sections)
