"""`bootstrap`: ask the importers what they find, and on request save what is new."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from agent_recall_core import clock
from agent_recall_core.index.passages import derived_id
from agent_recall_core.memory import Memory, Store
from agent_recall_core.plugins.sources import Finding
from agent_recall_core.records import Record
from agent_recall_core.results import Result
from agent_recall_core.store import layout, projects
from agent_recall_core.text.lines import count
from agent_recall_core.text.redact import redact
from agent_recall_core.text.slug import slug


@dataclass(frozen=True)
class ImportItem:
    source: str
    project: str
    state: str
    """`new`, `imported`, `known` or `failed`."""
    path: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Bootstrapped(Result):
    items: list[ImportItem]

    def card(self) -> str:
        lines = [
            f"  {item.state:<8}  {item.project or 'global'}  {item.source}  {item.problem}".rstrip()
            for item in self.items
        ]
        if any(item.state == "new" for item in self.items):
            lines.append("Nothing was written. `agent-recall bootstrap --import` saves what is new.")
        return "\n".join([f"Found {count(len(self.items), 'source')}", *lines])


def bootstrap(
    memory: Memory,
    folders: Iterable[str | os.PathLike[str]] = (),
    *,
    save: bool = False,
    only: Callable[[Finding], bool] | None = None,
) -> Bootstrapped:
    """Find what can be imported from the home folder, this project and `folders`. Only `save` writes.

    `only` chooses among the findings.
    """
    store = memory.store
    places = [Path(folder).expanduser().absolute() for folder in (*folders, memory.place.top) if folder]
    findings: list[Finding] = store.plugins.collect("find_imports", home=Path.home(), folders=places)
    return Bootstrapped([_consider(store, finding, save) for finding in filter(only, findings)])


def _consider(store: Store, finding: Finding, save: bool) -> ImportItem:
    owner = Memory(store, projects.at(store.root, finding.folder)) if finding.folder else None
    project = owner.project if owner else layout.GLOBAL
    if finding.problem:
        return ImportItem(finding.source, project, "failed", problem=finding.problem)
    memory_id, text = derived_id("import", finding.source), redact(finding.text.strip())
    title = redact(finding.title or os.path.basename(finding.source))
    name = f"{slug(title)}-{memory_id[-6:]}.md"
    room = projects.slug_of(finding.room)
    digest = derived_id(text)
    existing = store.storage.read(f"{layout.room(project, room)}/{name}")
    if existing and existing.field("digest") == digest:
        return ImportItem(finding.source, project, "known", store.storage.locate(existing.path))
    if not save:
        return ImportItem(finding.source, project, "new")
    with owner.writing() if owner else store.storage.lock():
        project = owner.project if owner else layout.GLOBAL
        meta = {
            "id": memory_id,
            "title": title,
            "date": clock.today(),
            "source": finding.source,
            "digest": digest,
        }
        record = store.save(Record(f"{layout.room(project, room)}/{name}", text, meta))
    return ImportItem(finding.source, project, "imported", store.storage.locate(record.path))
