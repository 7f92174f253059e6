"""`journal_archive`, `journal_rollup` and `journal_merge`: keep the journal short, and lose nothing."""

from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import Event, InputError, Memory, Record, Result
from agent_recall_core.index.passages import date_of, kind_of, record_id
from agent_recall_core.results import rows
from agent_recall_core.text.lines import count
from agent_recall_layers import relinking
from agent_recall_layers.journal import consolidation, entries, files, pages
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.journal.files import archive_folder, journal_folder

_OWN_FIELDS = ("id", "created", "date", "kind", "title", "session", "first_path")


@dataclass(frozen=True)
class JournalArchived(Result):
    project: str
    archived: list[JournalEntry]
    folder: str

    def card(self) -> str:
        if not self.archived:
            return f"Nothing in the journal of {self.project} is old enough to archive."
        heading = f"Moved {count(len(self.archived), 'file')} to {self.folder}"
        return "\n".join([heading, *(entry.line() for entry in self.archived)])


@dataclass(frozen=True)
class Week:
    week: str
    entries: int
    path: str


@dataclass(frozen=True)
class RolledUp(Result):
    project: str
    weeks: list[Week]
    dry_run: bool

    def card(self) -> str:
        if not self.weeks:
            return f"No week in the journal of {self.project} is ready to roll up."
        heading = f"{'Would roll' if self.dry_run else 'Rolled'} up {count(len(self.weeks), 'week')}"
        lines = (f"  {week.week}  {count(week.entries, 'file')}  {week.path}" for week in self.weeks)
        return "\n".join([heading, *lines])


@dataclass(frozen=True)
class JournalMerged(Result):
    id: str
    path: str
    removed: str

    def card(self) -> str:
        lines = rows(("Id", self.id), ("File", self.path), ("Removed", self.removed))
        return "\n".join(["Merged two journal files", *lines])


def journal_archive(memory: Memory, older_than_days: int = 7) -> JournalArchived:
    """Move old journal files to the archive, where they are still read and searched."""
    last_day = _last_day_older_than("older_than_days", older_than_days)
    store = memory.store
    store.index.refresh(force=True)
    moved: list[JournalEntry] = []
    if entries.listed(store, memory.project, last=last_day):
        with memory.writing():
            old = entries.listed(store, memory.project, last=last_day)
            paths = _archive(memory, [entry for entry in old if not entry.is_week])
            moved = [entry for entry in entries.listed(store, memory.project) if entry.file in paths]
    folder = store.storage.locate(archive_folder(memory.project))
    return JournalArchived(memory.project, moved, folder)


def journal_rollup(
    memory: Memory, *, min_age_days: int = 7, min_entries: int = 2, dry_run: bool = False
) -> RolledUp:
    """Gather each old week on one page that embeds its entries, and move those to the archive."""
    last_day = _last_day_older_than("min_age_days", min_age_days)
    least = arguments.positive("min_entries", min_entries)
    store = memory.store
    store.index.refresh(force=True)
    due = pages.weeks_due(memory, last_day, least)
    if due and not dry_run:
        with memory.writing():
            due = pages.weeks_due(memory, last_day, least)
            # The pages come first and the move mends their links, so a crash between the two loses nothing.
            for path, members in due.items():
                pages.extend(store, pages.week_page(store, path, members[0].date), members)
            _archive(memory, [entry for members in due.values() for entry in members])
    rolled = [
        Week(entries.week_of(members[0].date), len(members), store.storage.locate(path))
        for path, members in due.items()
    ]
    return RolledUp(memory.project, rolled, dry_run)


def journal_merge(memory: Memory, target: str, source: str) -> JournalMerged:
    """Join two journal files, each given by id or name. The target takes the source's text and links."""
    store = memory.store
    store.index.refresh(force=True)
    _pair(memory, target, source)  # Asked twice, since taking the lock would create the store.
    with memory.writing():
        kept, gone = _pair(memory, target, source)
        pages.drop(store, gone.path)
        relinking.relink(store, {gone.path: kept.path})
        kept, gone = (store.storage.read(record.path) or record for record in (kept, gone))
        merged = store.save(_merged(kept, gone))
        store.delete(gone.path)
        consolidation.transfer_notes(memory, gone, merged)
        store.log([Event.of("merged", record_id(gone), memory.project)])
        store.index.refresh(force=True)
    return JournalMerged(record_id(kept), store.storage.locate(kept.path), store.storage.locate(gone.path))


def _merged(kept: Record, gone: Record) -> Record:
    older, newer = sorted((kept, gone), key=lambda record: (date_of(record), record.field("created")))
    # A file's name is often all that dates its text.
    is_dated = date_of(older) != date_of(newer)
    first = f"## {date_of(older)}\n\n" if is_dated and older is gone else ""
    second = f"## {date_of(newer)}\n\n" if is_dated or not newer.body.startswith("#") else ""
    extra = {key: value for key, value in gone.meta.items() if key not in _OWN_FIELDS}
    meta = relinking.joined_meta(kept.meta, extra)
    # It must not stay a transcript's entry, which the next save would write over.
    meta.pop("source", None)
    if not any(map(files.is_whole_save, (kept, gone))):
        meta["source"] = "write"
    return kept._replace(body=f"{first}{older.body}\n\n{second}{newer.body}", meta=meta)


def _pair(memory: Memory, target: str, source: str) -> tuple[Record, Record]:
    pair = entries.find(memory, target), entries.find(memory, source)
    if pair[0].path == pair[1].path:
        raise InputError("The target and the source are the same file. Name two different entries.")
    for record in pair:
        if record.problem:
            raise InputError(f"{record.path} cannot be merged, because {record.problem}. Mend it by hand.")
        if kind_of(record) in ("state", "rollup"):
            raise InputError(f"{record.path} is a {kind_of(record)} file. Only entries and notes can merge.")
    return pair


def _last_day_older_than(name: str, days: int) -> str:
    if not isinstance(days, int) or days < 0:
        raise InputError(f"The {name} must be a whole number of at least 0, not {days!r}.")
    return entries.days_ago(days + 1)


def _archive(memory: Memory, old: list[JournalEntry]) -> set[str]:
    folder, archive = journal_folder(memory.project), archive_folder(memory.project)
    moves: dict[str, str] = {}
    for entry in old:
        if not entry.is_archived and memory.store.storage.stamp(entry.file) is not None:
            moves[entry.file] = relinking.free_path(memory.store, archive + entry.file.removeprefix(folder))
    relinking.move(memory.store, moves)
    return set(moves.values())
