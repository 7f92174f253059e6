"""What the steps of a dream have in common."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout, projects
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

Section = Literal["learned", "decayed", "crystallized", "contradictions"]


@dataclass(frozen=True)
class DreamNote:
    """One line of a report. It is worded the same on any night, which is how it is reported only once."""

    section: Section
    text: str
    ids: list[str]
    """The memories that it quotes."""


class Finding(NamedTuple):
    note: DreamNote | None
    act: Callable[[], bool] | None = None
    """Makes the change, and can be repeated after a crash. False if a live session got there first."""


NOTHING_YET = Finding(None)
"""A long search yields it now and then, to show that it is getting on."""


def found(
    section: Section, text: str, ids: Sequence[str] = (), act: Callable[[], bool] | None = None
) -> Finding:
    return Finding(DreamNote(section, one_line(text, 1000), list(ids)), act)


def quoted(text: str) -> str:
    """A memory's words, short, and opening no link, tag or comment in a report."""
    return '"{}"'.format(re.sub(r"(?<=[\[\]<])(?=[\[(!/a-zA-Z])", " ", one_line(redact(text[:2000]), 120)))


def where(project: str) -> str:
    return f"in {project}" if project else "in every project"


def every_project(store: Store) -> list[Memory]:
    """The store as each project sees it, the global memories first."""
    slugs = [layout.GLOBAL, *projects.all_slugs(store.root)]
    return [Memory(store, projects.Project(slug, is_named=True)) for slug in slugs]


def is_ours(record: Record) -> bool:
    """Whether we wrote the file. Any other is a person's own, even with an id, and is never rewritten."""
    return not record.problem and bool(re.fullmatch(r"m[0-9a-f]{10,12}", record.field("id")))


def is_unchanged(store: Store, *records: Record) -> bool:
    """Whether the files still say what a plan was made from. Hold the lock."""
    now = [store.storage.read(record.path) for record in records]
    return [record and (record.body, record.meta) for record in now] == [(r.body, r.meta) for r in records]


def mark(store: Store, record: Record, **changes: object) -> bool:
    """Change a file's front matter, unless the file has changed since it was read."""
    with store.storage.lock():
        return is_unchanged(store, record) and bool(store.save(record.with_meta(**changes)))
