"""`--export`: every section in one file, with nothing that could change the store or reach the network."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from agent_recall_core import api
from agent_recall_dashboard import pages
from agent_recall_dashboard.filters import counted, today
from agent_recall_dashboard.rendering import render
from agent_recall_dashboard.visit import Visit
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api

# A dream's report quotes every project, and the clients are this machine's.
_ABOUT_THE_WHOLE_STORE = ("dreams", "clients")


@dataclass(frozen=True)
class Exported(api.Result):
    path: str
    memories: int

    def card(self) -> str:
        return f"Wrote {self.path}"


def write(memory: api.Memory, file: Path, *, all_projects: bool) -> Exported:
    file = file.expanduser().absolute()
    if file.exists() and not file.is_file():
        raise api.InputError(f"{file} is not a file. Give a file's name, such as war-room.html.")
    if all_projects:
        return _write(Visit(memory), file, memory.settings.guards)
    _require_a_project_here(memory)
    with layers_api.project_extract(memory) as extract:
        return _write(Visit(extract, extract.project), file, memory.settings.guards)


def _require_a_project_here(memory: api.Memory) -> None:
    names, top = api.project_names(memory), memory.place.top
    is_repository = bool(top) and Path(top, ".git").exists()
    if names and not (memory.place.is_named or is_repository or memory.project in names):
        raise api.InputError("This folder is no project. Give --project NAME, or --all-projects.")


def _write(visit: Visit, file: Path, guards: str) -> Exported:
    memories = _memories(visit)
    sections = {
        name: page
        for name, page in pages.SECTIONS.items()
        if visit.all_projects or name not in _ABOUT_THE_WHOLE_STORE
    }
    values: pages.Values = {}
    for page in sections.values():
        if page is not pages.memories:
            values |= page(visit, {})
    values |= {"memories": memories, "guards": guards}
    document = render("export.html", visit=visit, sections=sections, written=today(), **values)
    try:
        api.write_atomically(str(file), document)
    except OSError as error:
        raise api.InputError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
    # With --json, what a command prints goes to standard error.
    print(_contents(visit, memories))
    return Exported(str(file), len(memories))


def _memories(visit: Visit) -> list[layers_api.WholeMemory]:
    """Each one whole, but a rule without the prompts that its file quotes."""
    rules = rules_api.corrections_list(visit.memory, all=True, all_projects=visit.all_projects).corrections
    words = {rule.id: rule.rule for rule in rules}
    memories, stays_local = [], visit.memory.store.stays_local()
    for listed in layers_api.browse(visit.memory, sys.maxsize, all_projects=visit.all_projects).memories:
        if visit.all_projects and stays_local(listed.path):  # A project's extract has none of these.
            continue
        whole = layers_api.read_memory(visit.memory, listed.id, with_links=False)
        if whole.kind == "correction":
            whole = replace(whole, text=words.get(whole.id, listed.text))
        memories.append(whole)
    return memories


def _contents(visit: Visit, memories: list[layers_api.WholeMemory]) -> str:
    if visit.all_projects:
        total, names = counted(len(memories), "memory", "memories"), ", ".join(visit.projects) or "none yet"
        return (
            f"The export holds {total} of all projects ({names}), the dream reports and your clients' status."
        )
    shared = sum(each.kind == "correction" and not each.project for each in memories)
    own = counted(len(memories) - shared, "memory", "memories")
    return (
        f"The export holds {own} of {visit.project} and the text of {counted(shared, 'global rule')}. "
        "It holds nothing of other projects; --all-projects would."
    )
