"""`journal_read`, `journal_list`, `journal_search` and `journal_cold_start`."""

from dataclasses import dataclass

from agent_recall_core import arguments, clock
from agent_recall_core.api import Hit, InputError, Memory, Passage, Query, Recalled, Record, Result, redact
from agent_recall_core.text.lines import count, one_line
from agent_recall_core.text.tokens import keywords, terms
from agent_recall_layers.journal import entries, files
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.journal.state import JournalState, newest_state
from agent_recall_layers.palace.walk import palace_walk

_NOT_PROSE = ("rollup", "state")
_SEARCH_CANDIDATES = 2000
_HOT_DAYS, _WARM_DAYS = 1, 7
_HOT_ENTRIES, _WARM_ENTRIES = 5, 7
_HOT_CHARACTERS, _WARM_CHARACTERS = 600, 140


@dataclass(frozen=True)
class EntryText:
    id: str
    date: str
    path: str
    text: str

    def block(self) -> str:
        return f"[{self.id}] {self.date}\n{self.text}"


@dataclass(frozen=True)
class JournalText(Result):
    project: str
    date: str | None
    """The day or week that was read. None if the journal has nothing to show."""
    section: str
    entries: list[EntryText]
    content: str
    """The entries' texts together, oldest first."""

    def card(self) -> str:
        what = "nothing" if self.section == "all" else f"no {self.section} section"
        nothing = f"The journal of {self.project} has {what}{f' for {self.date}' if self.date else ''}."
        return "\n\n".join(entry.block() for entry in self.entries) or nothing


@dataclass(frozen=True)
class JournalList(Result):
    project: str
    entries: list[JournalEntry]
    total: int
    archived: int

    def card(self) -> str:
        heading = f"Journal of {self.project}: {len(self.entries)} of {count(self.total, 'file')}"
        archived = f", and {self.archived} in the archive" if self.archived else ""
        return "\n".join([heading + archived, *(entry.line() for entry in self.entries)])


@dataclass(frozen=True)
class ColdStart(Result):
    project: str
    palace: str
    next: str
    blocked: str
    state: JournalState | None
    hot: list[EntryText]
    """Today and yesterday, nearly in full."""
    warm: list[EntryText]
    """Two to seven days old, a line each."""
    counts: dict[str, int]
    """How many entries are hot, warm and cold, shown or not."""

    def card(self) -> str:
        outlook = {"Next": self.next, "Blocked": self.blocked}
        parts = [
            self.palace,
            "\n".join(f"{label}: {text}" for label, text in outlook.items() if text),
            one_line(self.state.card(), _HOT_CHARACTERS) if self.state else "",
            "Journal: " + ", ".join(f"{number} {tier}" for tier, number in self.counts.items()),
            *(entry.block() for entry in self.hot),
            "\n".join(f"- {entry.date}: {entry.text}" for entry in self.warm),
        ]
        return "\n\n".join(filter(None, parts))


def journal_read(memory: Memory, date: str = "latest", section: str = "all") -> JournalText:
    """Read the journal of a day (2026-03-31), a week (2026-W14) or the `latest` day, or one section of it."""
    period = _period(date or "latest")
    key = arguments.choice("section", section or "all", ["all", *files.JOURNAL_SECTIONS])
    memory.store.index.refresh()
    found: list[EntryText] = []
    for entry in entries.listed(memory.store, memory.project):
        is_wanted = period in ("", entry.date, entries.week_of(entry.date)) and entry.kind not in _NOT_PROSE
        record = memory.store.storage.read(entry.file) if is_wanted else None
        if record and (text := _text(record, key)):
            period = period or entry.date
            found.append(EntryText(entry.id, entry.date, entry.path, text))
    found.reverse()
    content = "\n\n".join(each.text for each in found)
    return JournalText(memory.project, date=period or None, section=key, entries=found, content=content)


def journal_list(memory: Memory, limit: int = 10) -> JournalList:
    """List the newest journal files that are not archived."""
    limit = arguments.positive("limit", limit)
    memory.store.index.refresh()
    every = entries.listed(memory.store, memory.project)
    current = [entry for entry in every if not entry.is_archived]
    return JournalList(memory.project, current[:limit], len(current), len(every) - len(current))


def journal_search(
    memory: Memory, query: str, *, section: str | None = None, include_palace: bool = False, limit: int = 20
) -> Recalled:
    """Search this project's journal and its archive, or one `section` of them, and on request the palace."""
    query, limit = arguments.text("query", query), arguments.positive("limit", limit)
    key = arguments.choice("section", section or "all", ["all", *files.JOURNAL_SECTIONS])
    store, wanted = memory.store, keywords(query[:1000]) or terms(query[:1000])
    store.index.refresh()
    hits: list[tuple[Passage, float]] = []
    found = store.index.search(wanted, Query(query, [memory.project], limit=_SEARCH_CANDIDATES))
    for passage, score in found:
        folder = passage.path.split("/")[2]
        in_journal = folder == "journal" and passage.kind != "rollup"
        if not (in_journal or (include_palace and folder == "palace")):
            continue
        if text := _matching_section(memory, passage, key, wanted) if in_journal else passage.text:
            hits.append((passage._replace(text=text, path=store.storage.locate(passage.path)), score))
        if len(hits) == limit:
            break
    return Recalled([Hit(**hit._asdict(), score=round(score / hits[0][1], 4)) for hit, score in hits])


def journal_cold_start(memory: Memory) -> ColdStart:
    """Catch up on a project: the palace in brief, the last two days, a line for each entry of the week."""
    store, project = memory.store, memory.project
    store.index.refresh()
    tiers: dict[str, list[JournalEntry]] = {"hot": [], "warm": [], "cold": []}
    hot_from, warm_from = entries.days_ago(_HOT_DAYS), entries.days_ago(_WARM_DAYS)
    for entry in entries.listed(store, project):
        if entry.kind not in _NOT_PROSE:
            tier = "hot" if entry.date >= hot_from else "warm" if entry.date >= warm_from else "cold"
            tiers[tier].append(entry)
    hot = [
        EntryText(entry.id, entry.date, entry.path, _cut(redact(record.body), _HOT_CHARACTERS))
        for entry, record in entries.read(store, _sessions_first(tiers["hot"], _HOT_ENTRIES))
    ]
    warm = [
        EntryText(entry.id, entry.date, entry.path, one_line(files.summary(record), _WARM_CHARACTERS))
        for entry, record in entries.read(store, _sessions_first(tiers["warm"], _WARM_ENTRIES))
    ]
    latest = files.latest(store, project)
    return ColdStart(
        project=project,
        palace=palace_walk(memory).card(),
        next=one_line(latest.next, 300),
        blocked=one_line(latest.blocked, 300),
        state=newest_state(memory, since=hot_from),
        hot=hot,
        warm=warm,
        counts={tier: len(members) for tier, members in tiers.items()},
    )


def _period(given: object) -> str:
    """A day or a week, or "" for the latest day."""
    text = str(given).strip()
    named = {"latest": "", "today": clock.today(), "yesterday": entries.days_ago(1)}
    if text.lower() in named or entries.WEEK.fullmatch(text):
        return named.get(text.lower(), text)
    try:
        return arguments.day("date", text)
    except InputError:
        raise InputError(
            f"The date must be a day such as 2026-03-31, a week such as 2026-W14, today, yesterday "
            f"or latest, not {given!r}."
        ) from None


def _text(record: Record, key: str) -> str:
    return redact(record.body) if key == "all" else "\n\n".join(files.texts_under(record, key))


def _matching_section(memory: Memory, passage: Passage, key: str, wanted: list[str]) -> str:
    if key == "all":
        return passage.text
    record = memory.store.storage.read(passage.path)
    texts = files.texts_under(record, key) if record else []
    if any(passage.text in text for text in texts):
        return passage.text
    # The index gives a memory's best passage, which may lie in another of its sections.
    others = texts if record and record.field("id") else []
    return next((_cut(text, 1200) for text in others if not set(wanted).isdisjoint(terms(text))), "")


def _sessions_first(tier: list[JournalEntry], limit: int) -> list[JournalEntry]:
    return sorted(tier, key=lambda entry: entry.kind != "journal")[:limit]


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
