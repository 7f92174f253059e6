"""The questions that can be put to the index, about records, the memories in them, and events.

index.latest(5, kind="journal", project="shop")
index.paths(kind="insight", status=Not("superseded"), since="2026-03-01")
index.group_by("room", project="shop")
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Unpack

from agent_recall_core import clock
from agent_recall_core.index import recency, scope
from agent_recall_core.index.filters import Filters, Not, quoted, where
from agent_recall_core.index.scope import COLUMNS
from agent_recall_core.records import Event, Problem
from agent_recall_core.types.search import Passage, Query

Values = Sequence[object] | Mapping[str, object]

ALL = -1
"""As a limit: none."""
_AMONG = "IN (SELECT value FROM json_each(?))"


class Entry(NamedTuple):
    """What the index knows about one file."""

    path: str
    id: str
    kind: str
    project: str
    room: str
    title: str
    date: str
    created: str
    origin: str
    """The project that a global record came from."""
    confirmations: int


class Group(NamedTuple):
    size: int
    last_date: str


class Queries:
    def _select(self, sql: str, values: Values = ()) -> list[Any]:
        raise NotImplementedError

    def paths(self, **filters: Unpack[Filters]) -> list[str]:
        """The paths of the records that match, in alphabetical order."""
        condition, values = where("r", filters)
        return sorted(self._column(f"SELECT path FROM records r WHERE {condition}", values))

    def latest(self, limit: int = ALL, **filters: Unpack[Filters]) -> list[Entry]:
        """The records that match, newest first. Those that a wrong clock dated in the future come last."""
        condition, values = where("r", filters)
        if limit > 0:
            condition += f" AND {recency.among_newest(limit, condition)}"
        return self._entries(condition, values, order="", limit=limit)

    def most_confirmed(self, limit: int = ALL, *, home: str = "", **filters: Unpack[Filters]) -> list[Entry]:
        """The records that match, by their confirmations. Among equals, those from `home` lead."""
        condition, values = where("r", filters)
        order = "confirmations DESC, r.origin = :home DESC,"
        return self._entries(condition, {**values, "home": home}, order=order, limit=limit)

    def count(self, **filters: Unpack[Filters]) -> int:
        condition, values = where("r", filters)
        return int(self._select(f"SELECT count(*) FROM records r WHERE {condition}", values)[0][0])

    def kinds(self) -> dict[str, int]:
        """How many records there are of each kind. It takes no longer in a large store."""
        return dict(self._select("SELECT kind, total FROM kinds WHERE total"))

    def group_by(
        self, column: Literal["kind", "project", "room"], **filters: Unpack[Filters]
    ) -> dict[str, Group]:
        """The records that match, counted by a column. The group with the newest record comes first."""
        condition, values = where("r", filters)
        in_group = f"{condition} AND r.{column} = name"
        sql = f"""
            SELECT name, size, coalesce(past, (SELECT min(date) FROM records r WHERE {in_group})) AS last
            FROM (
                SELECT name, size, {recency.last_date(in_group)} AS past FROM (
                    SELECT {column} AS name, count(*) AS size FROM records r WHERE {condition} GROUP BY name
                )
            ) ORDER BY past IS NULL, last DESC, name
        """
        return {name: Group(size, last) for name, size, last in self._select(sql, values)}

    def distinct(self, column: Literal["project", "room"], **filters: Unpack[Filters]) -> list[str]:
        """A column's values but "", in order. It steps from one to the next, and reads no more."""
        condition, values = where("r", filters)
        sql = f"""
            WITH RECURSIVE found (name) AS (
                SELECT '' UNION ALL
                SELECT (SELECT min({column}) FROM records r WHERE {condition} AND {column} > name) FROM found
                WHERE name IS NOT NULL
            ) SELECT name FROM found WHERE name != ''
        """
        return self._column(sql, values)

    def last_activity(self) -> dict[str, str]:
        """The date of each project's newest record, the latest first."""
        return {name: group.last_date for name, group in self.group_by("project", project=Not("")).items()}

    def problems(self) -> list[Problem]:
        rows = self._select("SELECT path, problem FROM records WHERE problem != ''")
        return sorted(Problem(*row) for row in rows)

    def merged_paths(self) -> list[str]:
        """The records with a note from a merge."""
        return sorted(self._column("SELECT path FROM records WHERE is_merged"))

    def shared_ids(self) -> list[tuple[str, str]]:
        """The id and path of each record whose id another file has too."""
        shared = "SELECT id FROM records GROUP BY id HAVING count(*) > 1"
        return self._select(f"SELECT id, path FROM records WHERE id IN ({shared})")

    def path_at(self, place: int) -> str:
        """That of the record in this place, or "" in a smaller store. It is quicker than counting."""
        return "".join(self._column("SELECT path FROM records LIMIT 1 OFFSET ?", [place]))

    def stamps(self, after: str, before: str) -> dict[str, int]:
        """Those that the files between two paths had when they were indexed."""
        sql = "SELECT path, stamp FROM files WHERE path > ? AND path < ?"
        return dict(self._select(sql, [after, before]))

    def folders(self) -> list[tuple[str, int, int]]:
        """The path, stamp and number of files of each folder that was noted."""
        return self._select("SELECT path, stamp, size FROM folders")

    def paths_of(self, memory_id: str) -> list[str]:
        """The files that hold a memory, as a whole or as one of their sections."""
        return self._column("SELECT DISTINCT path FROM passages WHERE id = ?", [memory_id])

    def passages_where(self, **filters: Unpack[Filters]) -> list[Passage]:
        """The passages that match, whatever their status, each file's in order."""
        condition, values = where("p", filters)
        sql = f"SELECT {COLUMNS} FROM passages p WHERE {condition} ORDER BY p.number"
        return [Passage(*row) for row in self._select(sql, values)]

    def memories(self, limit: int = ALL, *, skip: int = 0, **filters: Unpack[Filters]) -> list[Passage]:
        """The first passage of each memory that matches, newest first."""
        condition, values = where("p", filters)
        # Beside min(), SQLite takes the other columns from the same row.
        sql = f"""
            SELECT {COLUMNS}, min(p.number) AS first FROM passages p CROSS JOIN records r ON r.path = p.path
            WHERE {condition} GROUP BY p.id
            ORDER BY {recency.is_future()}, p.date DESC, r.created DESC, p.path DESC, first
            LIMIT {limit:d} OFFSET {skip:d}
        """
        return [Passage(*row[:-1]) for row in self._select(sql, values)]

    def count_memories(self, by: Literal["kind", "date"], **filters: Unpack[Filters]) -> dict[str, int]:
        """How many memories match, for each kind or each day, the most first."""
        condition, values = where("p", filters)
        sql = f"SELECT {by}, count(DISTINCT id) FROM passages p WHERE {condition}"
        return dict(self._select(f"{sql} GROUP BY 1 ORDER BY 2 DESC, 1", values))

    def numbers_with(self, term: str, within: Query, *, limit: int, but_kind: str = "") -> list[int]:
        """The numbers of the latest passages that hold a term, among a query's kinds and projects."""
        sql = "SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid DESC LIMIT ?"
        excluded = f" NOT {scope.of_kinds([but_kind])}" if but_kind else ""
        match = quoted(term) + excluded + scope.as_match(within)
        return self._column(sql, (match, limit))

    def generation(self) -> tuple[int, int]:
        """A value that changes whenever any passage does, and the one that it had after the last removal."""
        [(latest, at_last_removal)] = self._select("SELECT generation, last_removal FROM state")
        return latest, at_last_removal

    def lengths(self, within: Query, *, after: int) -> dict[int, int]:
        """By number, those of the passages in scope that were indexed after a given one."""
        joined = "SELECT group_concat(number), group_concat(length) FROM passages p"
        sql = f"{joined} WHERE number > :after AND {scope.IN_SCOPE}"
        [(numbers, lengths)] = self._select(sql, {**scope.values(within), "after": after})
        return dict(zip(_split(numbers), _split(lengths), strict=True))

    def uses(self, term: str) -> list[int]:
        """A passage's number for each use of a term in it, or once if it holds a phrase."""
        if " " in term:
            return self._numbers("rowid", "terms WHERE terms MATCH ?", quoted(term))
        return self._numbers("doc", "term_uses WHERE term = ?", term)

    def numbers_of(self, kinds: Iterable[str]) -> list[int]:
        return self._numbers("rowid", "terms WHERE terms MATCH ?", scope.of_kinds(kinds))

    def numbers_containing(self, text: str) -> list[int]:
        return self._numbers("number", "passages WHERE instr(text, ?)", text)

    def numbers_by_day(self) -> dict[str, list[int]]:
        rows = self._select("SELECT date, group_concat(number) FROM passages GROUP BY date")
        return {day: _split(numbers) for day, numbers in rows}

    def vocabulary(self, initial: str) -> list[str]:
        """The terms that begin with a letter, in order."""
        sql = "SELECT term FROM term_list WHERE term >= ? AND term < ?"
        return self._column(sql, [initial, chr(ord(initial) + 1)])

    def read_passages(
        self, numbers: Iterable[int], within: Query, limit: int = ALL
    ) -> list[tuple[int, Passage, str]]:
        """Those of these passages that are in scope, each with its number and with its terms in order."""
        sql = f"""
            SELECT p.number, t.text, {COLUMNS}
            FROM json_each(:numbers) n CROSS JOIN passages p ON p.number = n.value
                CROSS JOIN terms t ON t.rowid = p.number
            WHERE {scope.IN_SCOPE} LIMIT {limit:d}
        """
        rows = self._select(sql, {**scope.values(within), "numbers": json.dumps(list(numbers))})
        return [(row[0], Passage._make(row[2:]), row[1]) for row in rows]

    def events(self, subjects: Iterable[str], types: Sequence[str] = ()) -> list[Event]:
        """These subjects' events, oldest first: all of them, or those of some types."""
        of_type = f"AND type IN ({', '.join('?' * len(types))})" if types else ""
        sql = f"SELECT * FROM events WHERE subject {_AMONG} {of_type} ORDER BY at, id"
        return [Event(*row) for row in self._select(sql, [json.dumps(list(subjects)), *types])]

    def events_of_type(self, event_type: str, *, subject_prefix: str = "") -> list[Event]:
        """Oldest first. A prefix, such as "project:", spares reading the events of other subjects."""
        wanted = "type = ?1 AND subject >= ?2 AND subject < ?2 || char(1114111)"
        sql = f"SELECT * FROM events WHERE {wanted} ORDER BY at, id"
        return [Event(*row) for row in self._select(sql, [event_type, subject_prefix])]

    def last_event_at(self, subject: str) -> str:
        """When a subject last had an event, or ""."""
        sql = "SELECT coalesce(max(at), '') FROM events WHERE subject = ? AND at <= ?"
        return str(self._select(sql, [subject, clock.horizon()])[0][0])

    def counts(self, subjects: Iterable[str]) -> defaultdict[str, Counter[str]]:
        """How many events of each type these subjects have."""
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        sql = f"SELECT subject, type, total FROM counts WHERE subject {_AMONG}"
        for subject, event_type, total in self._select(sql, [json.dumps(list(subjects))]):
            counts[subject][event_type] = total
        return counts

    def count_since_last(self, subject: str, marker: str) -> int:
        """How many events a subject has had since its last event of the type `marker`."""
        past = "FROM events WHERE subject = :subject AND at <= :now"
        sql = f"SELECT count(*) {past} AND at > (SELECT coalesce(max(at), '') {past} AND type = :marker)"
        return int(self._select(sql, {"subject": subject, "marker": marker, "now": clock.horizon()})[0][0])

    def _column(self, sql: str, values: Values = ()) -> list[Any]:
        return [value for (value,) in self._select(sql, values)]

    def _numbers(self, column: str, rows: str, value: str) -> list[int]:
        return _split(self._select(f"SELECT group_concat({column}) FROM {rows}", [value])[0][0])

    def _entries(self, condition: str, values: Values, *, order: str, limit: int) -> list[Entry]:
        sql = f"""
            SELECT r.path, r.id, r.kind, r.project, r.room, r.title, r.date, r.created, r.origin,
                1 + coalesce(c.total, 0) AS confirmations
            FROM records r LEFT JOIN counts c ON c.subject = r.id AND c.type = 'confirmed'
            WHERE {condition} ORDER BY {order} {recency.newest_first()}, r.path DESC LIMIT {limit:d}
        """
        return [Entry(*row) for row in self._select(sql, values)]


def _split(joined: str | None) -> list[int]:
    """Reading one joined string is ten times as quick as reading a row for each number."""
    return list(json.loads(f"[{joined or ''}]"))
