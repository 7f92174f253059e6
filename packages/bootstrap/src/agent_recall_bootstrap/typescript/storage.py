"""A storage that shows the TypeScript version's files as our records, without converting them.

An entry of a JSON file appears as a markdown record. Changing it writes that record for real, which from
then on stands in front of the entry. Only deleting takes anything out of a JSON file.
"""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from agent_recall_bootstrap.lenient import front_matter
from agent_recall_bootstrap.typescript import derived_files, insights, names_in, pages, projects
from agent_recall_bootstrap.typescript.entries import Entry, JsonFiles, drop
from agent_recall_core.plugins import Event, Record, Storage, StoreError, write_atomically

_LOG = "events/typescript.jsonl"
_ROOT = ""
_TYPESCRIPT_FIRST_FIELDS = (
    "type: journal",
    "type: capture-log",
    "phase: ",
    "slug: ",
    "room: ",
    "sid: ",
    "aliases: [",
)


class _Entries(NamedTuple):
    """The entries of one project, or of the root."""

    stamps: dict[str, int | None]
    entries: dict[str, Entry]


class TypeScriptStorage:
    def __init__(self, root: str, files: Storage) -> None:
        self._root = root
        self._files = files
        self._cache: dict[str, _Entries] = {}
        self._last_removed: list[str] = []

    def scan(self, folder: str = "") -> dict[str, int]:
        stamps = {path: stamp for path, stamp in self._files.scan(folder).items() if _is_shown(path)}
        for path in filter(pages.is_digest, stamps):
            stamps[path] = self.stamp(path) or 0
        prefix = f"{folder}/" if folder else ""
        owners = [_owner_of(prefix)]
        if folder in ("", "projects"):
            owners = [_ROOT, *names_in(os.path.join(self._root, "projects"))]
        for owner in owners:
            for path, entry in self._entries_of(owner).entries.items():
                if path.startswith(prefix) and path not in stamps and not self._is_archived(path):
                    stamps[path] = _checksum(entry.record)
        if _LOG.startswith(prefix) and (stamp := self.stamp(_LOG)):
            stamps[_LOG] = stamp
        return stamps

    def stamp(self, path: str) -> int | None:
        if path == _LOG:
            return _checksum(events) if (events := self._events()) else None
        if (stamp := self._files.stamp(path)) is None:
            return _checksum(entry.record) if (entry := self._entry(path)) else None
        if pages.is_digest(path):
            return hash((stamp, self._files.stamp(pages.digest_index(path)) or 0))
        return stamp if _is_shown(path) else None

    def read(self, path: str) -> Record | None:
        if page := self._page(path):
            return page.record if _is_shown(path) else None
        return entry.record if (entry := self._entry(path)) else None

    def write(self, record: Record) -> None:
        with self.lock():
            old = self.read(record.path)
            if old and old.problem:
                raise StoreError(
                    f"{self.locate(old.path)} is left as it is, because {old.problem}. Mend it by hand."
                )
            if not _is_shown(record.path):
                raise StoreError(
                    f"{self.locate(record.path)} is a name that the TypeScript version uses. Choose another."
                )
            self._note_removal(old, record.body)
            page = self._page(record.path, mend=True)
            self._files.write(page.changed_to(record) if page else record)

    def delete(self, path: str) -> None:
        with self.lock():
            page, entry = self._page(path), self._entry(path)
            old = page.record if page else entry.record if entry else None
            if page and page.record.body and (page.copies or page.boilerplate):
                self.write(page.record._replace(body=""))
                return
            self._note_removal(old, "")
            if entry:
                entry.remove()
                self._last_removed += entry.record.body.split("\n")
            if old and pages.is_digest(path):
                self._unlist_digest(old)
            self._files.delete(path)

    def append_events(self, new: Sequence[Event]) -> None:
        self._files.append_events(new)
        # Only this event tells a forgotten text from a moved one, and it follows the removal at once.
        if any(event.type == "forgotten" for event in new):
            with self.lock():
                self._remove_copies(self._last_removed)
                self._last_removed = []

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        if path != _LOG:
            return self._files.read_events(path, bookmark)
        events = self._events()
        now = str(_checksum(events))
        return None if bookmark not in ("", now) or not events else ([] if bookmark else events, now)

    def lock(self) -> AbstractContextManager[None]:
        return self._files.lock()

    def locate(self, path: str) -> str:
        entry = self._entry(path) if self._files.stamp(path) is None else None
        return self._files.locate(entry.sources[0] if entry else path)

    def _page(self, path: str, *, mend: bool = False) -> pages.Page | None:
        raw = self._files.read(path)
        if raw and raw.problem and raw.body.removeprefix("---\n").startswith(_TYPESCRIPT_FIRST_FIELDS):
            raw = self._read_leniently(raw, mend)
        return pages.page_of(raw, JsonFiles(self._root), self._files.read) if raw else None

    def _read_leniently(self, raw: Record, mend: bool) -> Record:
        """They write `name: Fix: the build` without quotes, which is no YAML. `mend` adds the quotes."""
        fields, body = front_matter(raw.body)
        if not fields or "YAML" not in raw.problem:
            return raw
        meta = {name: _value(written) for name, written in fields.items()}
        if mend:
            header = "".join(f"{name}: {json.dumps(value)}\n" for name, value in meta.items())
            write_atomically(self._files.locate(raw.path), f"---\n{header}---\n{body}\n".encode())
        return Record(raw.path, body, meta, raw.modified)

    def _entry(self, path: str) -> Entry | None:
        owner = _owner_of(path)
        entry = self._cached_entry(owner, path)
        if not entry and _may_be_entry(path):
            entry = self._entries_of(owner).entries.get(path)
        return None if not entry or self._is_archived(path) else entry

    def _cached_entry(self, owner: str, path: str) -> Entry | None:
        """Checks only the entry's own files, so that reading n rules does not take n² steps."""
        cached = self._cache.get(owner)
        if not (cached and (entry := cached.entries.get(path))):
            return None
        return (
            entry if all(self._files.stamp(each) == cached.stamps[each] for each in entry.sources) else None
        )

    def _entries_of(self, owner: str) -> _Entries:
        sources = projects.sources(self._root, owner) if owner else list(insights.SOURCES)
        digests = f"projects/{owner}/digest/index.json" if owner else "digest-global/index.json"
        stamps = {path: self._files.stamp(path) for path in (*sources, digests)}
        cached = self._cache.get(owner)
        if not cached or cached.stamps != stamps:
            files = JsonFiles(self._root)
            found = projects.entries(files, owner, sources) if owner else insights.entries(files)
            cached = _Entries(stamps, {entry.record.path: entry for entry in _dated(self._root, found)})
            self._cache[owner] = cached
        return cached

    def _is_archived(self, path: str) -> bool:
        """Whether a day's state now lies in the journal's archive, as a file of ours."""
        archived = path.replace("/journal/", "/journal/archive/")
        return path.endswith(".state.md") and self._files.stamp(archived) is not None

    def _events(self) -> list[Event]:
        return [event for entry in self._entries_of(_ROOT).entries.values() for event in entry.events]

    def _unlist_digest(self, digest: Record) -> None:
        def change(index: dict[str, Any]) -> None:
            drop(index.get("entries"), lambda entry: entry.get("id") == digest.field("id"))

        JsonFiles(self._root).edit(pages.digest_index(digest.path), dict, change)

    def _note_removal(self, old: Record | None, new_body: str) -> None:
        kept = set(new_body.split("\n"))
        self._last_removed = [line for line in old.body.split("\n") if line not in kept] if old else []

    def _remove_copies(self, lines: list[str]) -> None:
        """Take a forgotten text out of their summaries, and out of the copies that we do not show."""
        phrases = derived_files.phrases(lines)
        for path in self._files.scan() if phrases else ():
            if derived_files.is_derived(path) or path == "awareness.md":
                derived_files.clean(self._files.locate(path), phrases)
            elif path.endswith(".md") and (page := self._page(path)):
                if page.fields.get("kind") == "rollup":
                    derived_files.clean(self._files.locate(path), phrases)
                elif page.copies and (body := page.without(phrases, lines)) != page.raw.body:
                    self._files.write(page.raw._replace(body=body))


def _is_shown(path: str) -> bool:
    is_source = path.endswith(".json") and path.startswith("projects/") and projects.is_source(path)
    return not (is_source or derived_files.is_derived(path))


def _may_be_entry(path: str) -> bool:
    folders = ("/corrections/", "/alignment/correction--", ".state.md", "insights/", "awareness/", "damaged/")
    return any(folder in path for folder in folders)


def _owner_of(path: str) -> str:
    return path.split("/")[1] if path.startswith("projects/") else _ROOT


def _dated(root: str, entries: Iterable[Entry]) -> Iterator[Entry]:
    """A record that states no date takes it from its file."""
    for entry in entries:
        if not entry.record.meta.keys() & {"date", "created"}:
            with suppress(OSError):
                modified = os.path.getmtime(os.path.join(root, entry.sources[0]))
                entry = entry._replace(record=entry.record._replace(modified=modified))
        yield entry


def _checksum(value: object) -> int:
    return zlib.crc32(ascii(value).encode()) + 1


def _value(written: str) -> object:
    try:
        return json.loads(written)
    except (ValueError, RecursionError):
        return written
