"""`sessions` and `saveall`: a day's parallel sessions, in every project."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_recall_core import arguments, clock, projects
from agent_recall_core.api import Memory, Record, Result, Store
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import record_id
from agent_recall_core.results import rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line
from agent_recall_layers.awareness import insights as known_insights, page as awareness_page, strength
from agent_recall_layers.awareness.insights import Insight
from agent_recall_layers.journal import consolidation, entries, files, from_transcript, pages, transcripts
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.journal.files import journal_folder
from agent_recall_layers.journal.transcripts import Unsaved


@dataclass(frozen=True)
class DaySession:
    id: str
    project: str
    summary: str
    saved: bool
    """False if only its transcript has it, or has more of it."""
    path: str
    """Its journal entry, or else its transcript."""


@dataclass(frozen=True)
class Sessions(Result):
    date: str
    sessions: list[DaySession]

    def card(self) -> str:
        return "\n".join([f"{count(len(self.sessions), 'session')} on {self.date}", *self.lines()])

    def lines(self) -> list[str]:
        return [
            f"  {'saved' if each.saved else 'unsaved':<7}  {each.project}  {one_line(each.summary, 80)}"
            for each in self.sessions
        ]


@dataclass(frozen=True)
class AllSaved(Sessions):
    dry_run: bool
    journaled: int
    """How many sessions were taken from their transcripts."""
    projects: list[str]
    pages: list[str]
    """For each project with several sessions, the page that joins them."""
    insights_given: int
    insights_kept: int
    corrections: int
    """The rules that were first stated on that day."""

    def card(self) -> str:
        if not self.sessions and not self.insights_given:
            return f"No sessions on {self.date}. Nothing was written."
        merged = f"{self.insights_kept}, deduplicated from {self.insights_given}"
        lines = rows(
            ("Sessions", f"{len(self.sessions)}, {self.journaled} of them newly from transcripts"),
            ("Projects", ", ".join(self.projects)),
            *(("Joined in", page) for page in self.pages),
            ("Insights", self.insights_given and merged),
            ("Corrections", self.corrections and f"{self.corrections} new"),
        )
        return "\n".join([f"{'Would save' if self.dry_run else 'Saved'} the sessions of {self.date}", *lines])


def sessions(memory: Memory, date: str | None = None) -> Sessions:
    """List the sessions of today or of a `date` in every project, saved or only in a transcript."""
    day = arguments.day("date", date) or clock.today()
    memory.store.index.refresh()
    return Sessions(day, _listed(memory.store, day, transcripts.unsaved(memory.store, day)))


def saveall(
    memory: Memory,
    insights: Sequence[Insight | Mapping[str, Any] | str] = (),
    *,
    date: str | None = None,
    dry_run: bool = False,
) -> AllSaved:
    """Journal every unsaved session of the day, join each project's sessions, and merge their insights.

    `insights` adds lessons from the day as a whole. Saving the same sessions again changes nothing.
    """
    day, given = arguments.day("date", date) or clock.today(), known_insights.parse_all(insights)
    store = memory.store
    store.index.refresh(force=True)
    unsaved, distinct = list(transcripts.unsaved(store, day)), _distinct(given)
    learned = [lesson for _, record in _saved(store, day) for lesson in record.items("insights")]
    joined = []
    if dry_run:
        learned += [insight.title for insight in distinct]
    else:
        for each in unsaved:
            from_transcript.save(each.memory, each.session, each.body, day)
        learned += [record_id(known_insights.add(memory, insight)[0]) for insight in distinct]
        _merge_insights(store, day)
        for slug in store.index.distinct("project", kind="journal", date=day):
            joined.append(_join(Memory(store, projects.Project(slug)), day))
    listed = _listed(store, day, unsaved if dry_run else [])
    return AllSaved(
        date=day,
        sessions=listed,
        dry_run=dry_run,
        journaled=len(unsaved),
        projects=sorted({each.project for each in listed}),
        pages=[store.storage.locate(page.path) for page in joined if page],
        insights_given=len(learned) + len(given) - len(distinct),
        insights_kept=len({_keeper(store, lesson) for lesson in learned}),
        corrections=store.index.count(kind="correction", status="active", date=day),
    )


def _distinct(given: list[Insight]) -> list[Insight]:
    """Join the lessons that repeat within one call, so that they do not count as confirming each other."""
    kept: list[Insight] = []
    for insight in given:
        duplicate = next(
            (other for other in kept if known_insights.is_same(other.title, insight.title)), None
        )
        if duplicate is None:
            kept.append(insight)
            continue
        evidence = "\n\n".join(filter(None, dict.fromkeys([duplicate.evidence, insight.evidence])))
        situations = list(dict.fromkeys([*duplicate.applies_when, *insight.applies_when]))
        kept[kept.index(duplicate)] = replace(duplicate, evidence=evidence, applies_when=situations)
    return kept


def _merge_insights(store: Store, day: str) -> None:
    if recent := store.index.paths(kind="insight", status=Not("superseded"), since=day):
        with store.storage.lock():
            if known_insights.merge_duplicates(store, strength.of(store, recent)):
                awareness_page.rewrite(store)


def _keeper(store: Store, insight_id: str) -> str:
    """The id of the insight that this one was merged into, or else its own."""
    return next((record.field("superseded_by") for record in store.holders(insight_id)), "") or insight_id


def _saved(store: Store, day: str, project: str | None = None) -> list[tuple[JournalEntry, Record]]:
    slugs = [project] if project else store.index.distinct("project", kind="journal", date=day)
    listed = [entry for slug in slugs for entry in reversed(entries.listed(store, slug, day, day))]
    read = entries.read(store, [entry for entry in listed if entry.kind == "journal"])
    return [(entry, record) for entry, record in read if record.field("source") != "section"]


def _listed(store: Store, day: str, unsaved: Iterable[Unsaved]) -> list[DaySession]:
    found = {
        entry.id: DaySession(
            entry.id, layout.project_of(entry.file), files.summary(record), saved=True, path=entry.path
        )
        for entry, record in _saved(store, day)
    }
    for each in unsaved:
        entry_id, summary = from_transcript.entry_id(each.session), files.summary(Record("", each.body, {}))
        found[entry_id] = DaySession(entry_id, each.memory.project, summary, saved=False, path=each.path)
    return sorted(found.values(), key=lambda each: each.project)


def _join(memory: Memory, day: str) -> Record | None:
    """Consolidate a project's sessions, and gather them on one page if there are several."""
    store = memory.store
    with memory.writing():
        saved = _saved(store, day, memory.project)
        for _, record in saved:
            consolidation.consolidate(memory, record)
        members = [entry for entry, _ in saved]
        if len(members) < 2:
            return None
        gathered = [each for each in entries.listed(store, memory.project, day, day) if each.kind == "rollup"]
        page = next((record for entry, record in entries.read(store, gathered) if not entry.is_week), None)
        if page is None:
            embeds = (pages.embed(f"{journal_folder(memory.project)}/", entry) for entry in members)
            body = "\n".join([f"# Sessions of {day}", "", *embeds])
            meta = {"kind": "rollup", "date": day}
            return files.write(memory, save_type="arsaveall", topic="sessions", body=body, meta=meta)
        if not pages.missing(page, members):
            return page
        # `created` says up to when the day's sessions are joined.
        return pages.extend(store, page.with_meta(created=clock.now()), members)
