"""Cuts a record into the passages that are searched and shown.

A file with an `id` in its front matter is one memory, and so is a rule. In any other file each heading's
section is a memory, so that forgetting one entry of a hand-written log leaves the rest.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.redact import redact
from agent_recall_core.types.search import Passage

MAX_PASSAGE = 1200
NEIGHBOURS = 2
"""How many passages on each side of one are its context."""
_LABELS = ("tags", "applies_when", "aliases", "triggers", "topic", "scope")
_KIND_WITH_STATUS = {"candidate": "correction", "retracted": "correction", "stale": "digest"}
_HEADING = re.compile(r"#{1,6}[ \t]+(\S.*)")
_DATE = re.compile(r"\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])")


class Section(NamedTuple):
    heading: str
    text: str
    lines: range


def derived_id(*parts: str) -> str:
    from hashlib import blake2b  # It loads OpenSSL, and a hook seldom needs it.

    return "m" + blake2b("\0".join(parts).encode(errors="replace"), digest_size=6).hexdigest()


def record_id(record: Record) -> str:
    return record.field("id") or derived_id(_first_path(record))


def kind_of(record: Record) -> str:
    """Front matter may refine the kind that the folder gives, but only a rule folder makes a rule."""
    by_place, stated = layout.kind_of(record.path), record.field("kind")
    return stated if stated.isidentifier() and "correction" not in (by_place, stated) else by_place


def date_of(record: Record) -> str:
    for source in (record.field("date"), record.path.rpartition("/")[2], record.field("created")):
        if match := _DATE.match(source):
            return match[0]
    return clock.local_date(record.modified)


def status_of(record: Record) -> str:
    """The stated status. A word that hides or demotes a memory counts only where it means that to us."""
    kind, stated = kind_of(record), record.field("status").lower()
    if kind == "correction":
        return stated or "active"
    if stated == "superseded":
        return stated if record.field("superseded_by") else ""
    if kind == "insight":
        return stated if stated == "archived" else ""
    return stated if _KIND_WITH_STATUS.get(stated, kind) == kind else ""


def was_superseded_by(record: Record, ids: set[str]) -> bool:
    return record.field("superseded_by") in ids and status_of(record) == "superseded"


def without_evidence(body: str) -> str:
    """Editors and web pages leave unseen spaces in the heading."""
    return re.split(r"(?m)^##[ \xa0]Evidence[^\S\n]*$", body, maxsplit=1)[0].strip()


def sections(body: str) -> list[Section]:
    lines = body.split("\n")
    starts = {0: ""}
    fence = ""
    for number, line in enumerate(lines):
        marker = line.lstrip()[:3]
        if marker in ("```", "~~~") and fence in ("", marker):
            fence = "" if fence else marker
        elif not fence and (match := _HEADING.match(line)):
            starts[number] = match[1].strip()
    found = []
    for (start, heading), end in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        text = "\n".join(lines[start + bool(heading) : end]).strip()
        if heading or text:
            found.append(Section(heading, text, range(start, end)))
    return found


def is_one_memory(record: Record) -> bool:
    return bool(record.field("id")) or kind_of(record) == "correction"


def memories(record: Record) -> list[tuple[str, Section]]:
    """The record's sections, each with the id of the memory that it belongs to."""
    if kind_of(record) == "skill" and is_one_memory(record):  # Whoever finds its trigger needs its steps.
        return [(record_id(record), Section("", record.body.strip(), range(record.body.count("\n") + 1)))]
    found = sections(without_evidence(record.body) if kind_of(record) == "correction" else record.body)
    found = [section for section in found if section.text] or found
    if is_one_memory(record):
        return [(record_id(record), section) for section in found]
    # An id follows the heading, so it survives edits to the text and to other sections.
    path, uses = _first_path(record), Counter(section.heading for section in found)
    return [
        (derived_id(path, section.heading, section.text if uses[section.heading] > 1 else ""), section)
        for section in found
    ]


def title_of(record: Record) -> str:
    first_line = record.body.lstrip()[:200].partition("\n")[0]
    if heading := _HEADING.match(first_line):
        return record.field("title") or heading[1].strip()
    name = record.path.rpartition("/")[2].rpartition(".")[0]
    return record.field("title") or (first_line if is_one_memory(record) else name)


def passages(record: Record) -> Iterator[tuple[Passage, str]]:
    """Each passage, with the headings and labels that it should also be found by.

    A note that a person dropped in keeps its secrets, but its passages do not.
    """
    kind, project, day = kind_of(record), layout.project_of(record.path), date_of(record)
    if kind == "room" and not record.body.strip():  # It only describes its folder.
        return
    title, status = title_of(record), status_of(record)
    labels = [label for name in _LABELS for label in record.items(name)]
    if not record.body.lstrip().startswith(title):
        labels.append(title)
    for memory_id, section in memories(record) or [(record_id(record), Section("", title, range(0)))]:
        shown_title = redact(title if is_one_memory(record) else section.heading or title)
        for text in _chunks(redact(_as_typed(section.text or section.heading))):
            passage = Passage(memory_id, kind, project, shown_title[:200], text, record.path, day, status)
            yield passage, redact(" ".join(dict.fromkeys([section.heading, *labels])))[:MAX_PASSAGE]


def _as_typed(text: str) -> str:
    """The paths that we write into links are neither to be shown nor searched."""
    if "[[." not in text:
        return text
    from agent_recall_core.text.wikilinks import as_typed

    return as_typed(text)


def _first_path(record: Record) -> str:
    return layout.first_path(record.path, record.field("first_path"))


def _chunks(text: str) -> Iterator[str]:
    """Pieces of at most MAX_PASSAGE characters, cut at the strongest break in the second half of each."""
    start = 0
    while len(text) - start > MAX_PASSAGE:
        low, high = start + MAX_PASSAGE // 2, start + MAX_PASSAGE
        breaks = (text.rfind(mark, low, high) for mark in ("\n\n", "\n", ". ", "。", "，", " "))
        end = next((position + 1 for position in breaks if position > 0), high)
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()
