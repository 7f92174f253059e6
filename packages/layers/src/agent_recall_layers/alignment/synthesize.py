"""`context_synthesize`: what the recent entries add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from agent_recall_core import arguments
from agent_recall_core.api import Memory, Record, Result, redact
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import date_of, record_id, title_of
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import STOP_WORDS, keywords, words
from agent_recall_layers.alignment import decisions
from agent_recall_layers.journal import consolidation, files
from agent_recall_rules.comparison.compare import compare

FOCUSES = ("full", "decisions", "blockers", "goals")
_PALACE_DECISIONS = 30
_THEME_ENTRIES = 3
_MAX_THEMES = 8


@dataclass(frozen=True)
class Point:
    id: str
    date: str
    text: str

    def __str__(self) -> str:
        return f"{self.date} {one_line(self.text)} [{self.id}]"


@dataclass(frozen=True)
class Clash:
    earlier: Point
    later: Point

    def __str__(self) -> str:
        return f"{self.earlier}, against {self.later}"


@dataclass(frozen=True)
class Synthesis(Result):
    project: str
    entries_read: int
    goals: list[Point] = field(default_factory=list)
    """Each entry's next step, or else its summary, oldest first."""
    decisions: list[Point] = field(default_factory=list)
    contradictions: list[Clash] = field(default_factory=list)
    blockers: list[Point] = field(default_factory=list)
    blocked: str = ""
    """The blockers that still stand."""
    themes: list[str] = field(default_factory=list)
    consolidated: list[str] = field(default_factory=list)
    """The notes that were written to rooms."""

    def card(self) -> str:
        parts: dict[str, Sequence[object]] = {
            "Goals over time": self.goals,
            "Decisions in force": self.decisions,
            "Contradictions (settle one with `supersede OLD NEW`)": self.contradictions,
            "Blockers met": self.blockers,
            "Still blocked": [one_line(self.blocked)] if self.blocked else [],
            "Recurring": [", ".join(self.themes)] if self.themes else [],
            "Filed in rooms": self.consolidated,
        }
        lists = ("\n  - ".join([f"  {label}:", *map(str, items)]) for label, items in parts.items() if items)
        noun = "entry" if self.entries_read == 1 else "entries"
        return "\n".join([f"Synthesis of {self.entries_read} journal {noun} in {self.project}", *lists])


def context_synthesize(
    memory: Memory,
    entries: int = 5,
    *,
    focus: str = "full",
    include_palace: bool = True,
    consolidate: bool = False,
) -> Synthesis:
    """Sum up the newest journal entries: goals, decisions and their contradictions, blockers and themes.

    `focus` is full, decisions, blockers or goals. `consolidate` also files the decisions, observations,
    next step and blockers in palace rooms, each of them once.
    """
    limit, focus = arguments.positive("entries", entries), arguments.choice("focus", focus, FOCUSES)
    store = memory.store
    store.index.refresh()
    newest = store.index.latest(min(limit, 100_000), kind="journal", project=memory.project)
    records = list(store.read_all(entry.path for entry in reversed(newest)))
    latest = files.latest(store, memory.project)
    filed = _consolidate(memory, records, latest) if consolidate and records else []

    def wants(part: str) -> bool:
        return focus in ("full", part)

    decided = _decisions(memory, records, include_palace) if wants("decisions") else []
    goals = [_point(each, files.section(each, "next") or _brief(each)) for each in records]
    blockers = [_point(each, text) for each in records for text in files.items_under(each, "blockers")]
    return Synthesis(
        project=memory.project,
        entries_read=len(records),
        goals=[goal for goal in goals if goal.text and wants("goals")],
        decisions=decided,
        contradictions=_clashes(decided),
        blockers=blockers if wants("blockers") else [],
        blocked=latest.blocked if wants("blockers") else "",
        themes=_themes(records) if focus == "full" else [],
        consolidated=[store.storage.locate(note.path) for note in filed],
    )


def _consolidate(memory: Memory, records: list[Record], latest: files.Latest) -> list[Record]:
    with memory.writing():
        notes = [note for record in records for note in consolidation.consolidate(memory, record)]
        for room, key, text in (("goals", "next", latest.next), ("blockers", "blockers", latest.blocked)):
            said_in = [each for each in records if (said := files.section(each, key)) and said in text]
            if text and not said_in:  # It is older than the entries that were asked for.
                continue
            entry = (said_in or records)[-1]
            if note := consolidation.replace_current(memory, room, text and files.section(entry, key), entry):
                notes.append(note)
    return notes


def _decisions(memory: Memory, records: list[Record], include_palace: bool) -> list[Point]:
    if not include_palace:
        return [_point(each, text) for each in records for text in consolidation.decisions_in(each)]
    index = memory.store.index
    entries = index.latest(
        _PALACE_DECISIONS, kind="decision", project=memory.project, status=Not("superseded")
    )
    filed = [passage for entry in reversed(entries) for passage in index.memories(path=entry.path)]
    in_rooms = [Point(passage.id, passage.date, passage.text) for passage in filed[-_PALACE_DECISIONS:]]
    unfiled = [_point(each, text) for each in records for text in decisions.unfiled(memory, each)]
    return sorted([*in_rooms, *unfiled], key=lambda point: point.date)


def _clashes(decided: list[Point]) -> list[Clash]:
    pairs = combinations(decided, 2)
    return [Clash(old, new) for old, new in pairs if compare(old.text, new.text).is_conflict]


def _themes(records: list[Record]) -> list[str]:
    """The words that several entries use, as they were first written."""
    counted: Counter[str] = Counter()
    written: dict[str, str] = {}
    for record in records:
        prose = redact("\n".join(line for line in record.body[:20_000].splitlines() if line[:1] != "#"))
        counted.update(keywords(prose))
        for word in words(prose):
            if word.isascii() and word.lower() not in STOP_WORDS:
                written.setdefault(keywords(word)[0], word.lower())
    common = (term for term, times in counted.most_common() if times >= _THEME_ENTRIES)
    return [written.get(term, term) for term in common if len(term) > 1 and not term.isdigit()][:_MAX_THEMES]


def _brief(record: Record) -> str:
    return files.section(record, "brief") or ("" if record.field("source") else redact(title_of(record)))


def _point(record: Record, text: str) -> Point:
    return Point(record_id(record), date_of(record), text)
