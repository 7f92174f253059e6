"""What the steps of a dream have in common."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agent_recall_core import projects
from agent_recall_core.api import Memory, Record, Store, redact
from agent_recall_core.store import layout
from agent_recall_core.store.claims import all_slugs
from agent_recall_core.text.lines import one_line

Section = Literal["learned", "decayed", "crystallized", "contradictions"]


@dataclass(frozen=True)
class DreamNote:
    """One line of a report. It is worded the same on any night, which is how it is reported only once."""

    section: Section
    text: str
    ids: list[str]
    """The memories that it quotes."""


class Finding(NamedTuple):
    section: Section
    text: str
    """Its line in the report. Empty for a change that is not worth one."""
    ids: Sequence[str] = ()
    act: Callable[[], bool] | None = None
    """Makes the change, and can be repeated after a crash. False if a live session got there first."""

    @property
    def note(self) -> DreamNote | None:
        return DreamNote(self.section, one_line(self.text, 1000), list(self.ids)) if self.text else None


HEARTBEAT = Finding("contradictions", "")
"""A long search yields it now and then, so that progress is shown."""


def quoted(text: str) -> str:
    """A memory's words, short, and opening no link, tag or comment in a report."""
    return '"{}"'.format(re.sub(r"(?<=[\[\]<])(?=[\[(!/a-zA-Z])", " ", one_line(redact(text[:2000]), 120)))


def where(project: str) -> str:
    return f"in {project}" if project else "in every project"


def every_project(store: Store) -> list[Memory]:
    """The store as each project sees it, the global memories first."""
    slugs = [layout.GLOBAL, *all_slugs(store.root)]
    return [Memory(store, projects.Project(slug, is_named=True)) for slug in slugs]


def is_ours(record: Record) -> bool:
    """Whether we wrote the file. Any other is a person's own, even with an id, and is never rewritten."""
    return not record.problem and bool(re.fullmatch(r"m[0-9a-f]{10,12}", record.field("id")))


def is_unchanged(store: Store, record: Record) -> bool:
    """Whether the file still says what a plan was made from. Hold the lock."""
    now = store.storage.read(record.path)
    return now is not None and (now.body, now.meta) == (record.body, record.meta)


def update_if_unchanged(store: Store, record: Record, **changes: object) -> bool:
    """Change a file's front matter, unless the file has changed since it was read."""
    with store.storage.lock():
        return is_unchanged(store, record) and bool(store.save(record.with_meta(**changes)))
