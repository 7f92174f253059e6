"""Reads the TypeScript version's markdown without its boilerplate and copies, and adds our fields."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from agent_recall_bootstrap.lenient import day, mappings, text, texts
from agent_recall_bootstrap.typescript.entries import JsonFiles, identifier, non_empty
from agent_recall_bootstrap.typescript.insights import STATE
from agent_recall_core.plugins import Record

_IDENTITY = "/palace/identity.md"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_BLOCK = re.compile(r"### (?:Consolidated )?\d{4}-\d\d-\d\d")
_COPY_OF_JOURNAL = re.compile(r"### (?:Consolidated [\d-]{10}|[\d-]{10} \[\[journal/[^\]]*\]\])\s*$")
_COPY_OF_ALIGNMENT = re.compile(r"### [\d-]{10} \d\d:\d\d:\d\d — \w+\s*$")
_VIEW_OF_STATE = re.compile(
    r"# Awareness$|## (?:Identity|Top Insights|Compound Insights|Trajectory|Blind Spots)\b"
    r"|### (?:.* \(\d+x confirmed\)\s*$|Pattern: )"
)
_HEADING = re.compile(r"#{1,6} ")
_BOILERPLATE = re.compile(
    r"(?:> )?_\(.*\)_\s*$|## (?:Memories|Referenced By)\s*$|- \[\[([^|\]]+)\|\1\]\]\s*$"
)
_DIGEST = re.compile(r"(?:digest-global|projects/[^/]+/digest)/digest-[^/]+\.md")
_JOURNAL = re.compile(r"projects/[^/]+/journal/")
_LESSONS = re.compile(r"projects/[^/]+/knowledge/[^/]+")
_ROOM_FILE = re.compile(r"projects/[^/]+/palace/(?:rooms|archive)/([^/]+)/([^/]+)\.md")


class Page(NamedTuple):
    """One of their files, with what we add to it and what we leave out."""

    raw: Record
    fields: dict[str, Any]
    copies: set[int]
    """The lines that repeat another file."""
    boilerplate: set[int]

    @property
    def shown(self) -> list[int]:
        lines = self.raw.body.split("\n")
        kept = [n for n in range(len(lines)) if n not in self.copies and n not in self.boilerplate]
        written = [n for n in kept if lines[n].strip()]
        return [n for n in kept if written[0] <= n <= written[-1]] if written else []

    @property
    def record(self) -> Record:
        if not (self.copies or self.boilerplate):
            return self.raw._replace(meta={**self.fields, **self.raw.meta}) if self.fields else self.raw
        lines = self.raw.body.split("\n")
        body = "\n".join(lines[n] for n in self.shown)
        # A record of this kind with no text is never a result.
        empty = {} if body else {"kind": "room"}
        return self.raw._replace(body=body, meta={**self.fields, **self.raw.meta, **empty})

    def changed_to(self, new: Record) -> Record:
        """The file with the changes from our reading of it to `new`, and with all else that it held."""
        seen = self.record
        meta = {name: value for name, value in self.raw.meta.items() if name in new.meta}
        meta |= {
            name: value
            for name, value in new.meta.items()
            if name not in seen.meta or seen.meta[name] != value
        }
        # An identity that was never filled in holds nothing to keep.
        is_plain = not (self.copies or self.boilerplate) or new.path.endswith(_IDENTITY)
        return new._replace(meta=meta, body=new.body if is_plain else "\n".join(self._patched(new.body)))

    def without(self, phrases: Collection[str], forgotten: list[str]) -> str:
        """The file's text, less what its copies hold of a forgotten one."""
        lines = self.raw.body.split("\n")
        gone = {n for n in self.copies if any(phrase in lines[n] for phrase in phrases)}
        if _LESSONS.fullmatch(self.raw.path):  # With its twin gone, a lesson would no longer count as a copy.
            headings = {line for line in forgotten if line.startswith("### ")}
            gone = set(_blocks(lines, _HEADING, headings.__contains__))
        return "\n".join(line for n, line in enumerate(lines) if n not in gone)

    def _patched(self, body: str) -> Iterator[str]:
        from difflib import SequenceMatcher

        lines, shown, wanted = self.raw.body.split("\n"), self.shown, body.split("\n") if body else []
        # New text goes beside what is shown, since within a copied block it would be left out too.
        top = shown[0] if shown else min(self.copies, default=len(lines))
        gone: set[int] = set()
        added: dict[int, list[str]] = {}
        for change, start, end, first, last in SequenceMatcher(
            None, [lines[n] for n in shown], wanted
        ).get_opcodes():
            if change != "equal":
                gone.update(shown[start:end])
                added[shown[start - 1] + 1 if start else top] = wanted[first:last]
        for number, line in enumerate(lines):
            yield from added.get(number, ())
            if number not in gone:
                yield line
        yield from added.get(len(lines), ())


def is_digest(path: str) -> bool:
    return "digest-" in path and _DIGEST.fullmatch(path) is not None


def digest_index(path: str) -> str:
    return f"{posixpath.dirname(path)}/index.json"


def page_of(raw: Record, files: JsonFiles, read: Callable[[str], Record | None]) -> Page:
    """`read` gives other files as they are."""
    page = Page(raw=raw, fields={}, copies=set(), boilerplate=set())
    path, lines = raw.path, raw.body.split("\n")
    if is_digest(path):
        page.fields.update(_digest_fields(path, files))
    elif path.startswith("insights/archive/awareness-") and files.read(STATE):  # Their view, kept aside.
        page.copies.update(_blocks(lines, _HEADING, _VIEW_OF_STATE.match))
    elif raw.problem or raw.field("id"):
        pass
    elif match := _ROOM_FILE.fullmatch(path):
        _read_room_file(page, lines, room=match[1], topic=match[2], files=files)
    elif _JOURNAL.match(path):
        _read_journal_file(page, lines)
    elif _LESSONS.fullmatch(path):
        twin = read(path.replace("/knowledge/", "/palace/rooms/knowledge/", 1))
        headings = {
            *(twin.body.split("\n") if twin else ()),
            *(line for line in lines[:1] if "# Knowledge —" in line),
        }
        page.copies.update(_blocks(lines, _HEADING, headings.__contains__))
        page.fields.update(_last_date(lines))
    elif path.endswith(_IDENTITY):
        placeholders = {n for n, line in enumerate(lines) if _BOILERPLATE.match(line)}
        if all(
            n in placeholders or line.startswith("# ") or not line.strip() for n, line in enumerate(lines)
        ):
            page.boilerplate.update(range(len(lines)) if placeholders else ())
    elif name := raw.field("phase" if "/palace/pipeline/" in path else "name" if "fsrs" in raw.meta else ""):
        # With an id, a phase or a skill is one memory and not one for each heading.
        began = raw.field("opened") or raw.field("created")
        page.fields.update(id=identifier(name, began), title=name, date=day(began))
    return page


def _read_room_file(page: Page, lines: list[str], room: str, topic: str, files: JsonFiles) -> None:
    page.copies.update(_blocks(lines, _BLOCK, _COPY_OF_JOURNAL.match))
    page.fields.update(_last_date(lines))
    if room == "alignment":
        page.copies.update(_blocks(lines, _BLOCK, _COPY_OF_ALIGNMENT.match))
    if topic == "README" and ("## Memories" in lines or "salience" in page.raw.meta):
        about = files.read(f"{posixpath.dirname(page.raw.path)}/_room.json")
        page.fields.update(
            non_empty(name=text(about.get("name")), description=text(about.get("description")))
        )
        page.boilerplate.update(n for n, line in enumerate(lines[:3]) if line.startswith(("# ", "> ")))
        page.boilerplate.update(n for n, line in enumerate(lines) if _BOILERPLATE.match(line))
    elif page.copies and lines[0] == f"# {room} / {topic}":
        page.boilerplate.add(0)


def _last_date(lines: list[str]) -> dict[str, Any]:
    """They add to a file for months, and date each addition in its heading."""
    days = (date for line in lines if line.startswith("### ") for date in _DATE.findall(line))
    return non_empty(date=max(days, default=""))


def _blocks(lines: list[str], start: re.Pattern[str], is_wanted: Callable[[str], object]) -> Iterator[int]:
    """The lines of each block whose first line is wanted. A block runs to the next start."""
    is_inside = False
    for number, line in enumerate(lines):
        if start.match(line):
            is_inside = bool(is_wanted(line))
        if is_inside:
            yield number


def _read_journal_file(page: Page, lines: list[str]) -> None:
    """Only a saved session says where a project stands, so other files get a kind of their own."""
    raw = page.raw
    if "Auto-generated by journal_rollup" in raw.body[:400]:
        page.fields.update(kind="rollup", date=next(iter(_DATE.findall(raw.body[:400])), ""))
    elif raw.path.endswith("-alignment.md"):
        page.fields.update(kind="check")
    elif raw.field("type") == "capture-log":
        # Their end-of-session hook sums up the log by repeating its answers.
        for number, (heading, line) in enumerate(pairwise(lines)):
            if heading == "## Brief" and line.startswith("Auto-saved: "):
                page.copies.update((number, number + 1))
        if "\n## Brief" not in page.record.body:
            page.fields.update(kind="note")


def _digest_fields(path: str, files: JsonFiles) -> dict[str, Any]:
    name = posixpath.basename(path).removesuffix(".md")
    listed = mappings(files.read(digest_index(path)).get("entries"))
    entry = next((each for each in listed if each.get("id") == name), {})
    copied = (
        "title",
        "scope",
        "created",
        "updated",
        "expires",
        "source_agent",
        "source_query",
        "stale_reason",
    )
    return non_empty(
        id=name,
        kind="digest",
        status="stale" if entry.get("stale") is True else "fresh",
        date=day(entry.get("updated")),
        tags=texts(entry.get("keywords")),
        **{field: text(entry.get(field)) for field in copied},
    )
