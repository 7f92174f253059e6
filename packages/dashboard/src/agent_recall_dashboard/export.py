"""`--export`: every section in one file, with nothing that could change the store or reach the network."""

import sys
from dataclasses import dataclass
from pathlib import Path

from agent_recall_core import api
from agent_recall_dashboard import pages
from agent_recall_dashboard.filters import counted, today
from agent_recall_dashboard.rendering import render
from agent_recall_dashboard.visit import Visit, first_project


@dataclass(frozen=True)
class Exported(api.Result):
    path: str
    memories: int

    def card(self) -> str:
        held = counted(self.memories, "memory", "memories")
        return f"Wrote {self.path}\nIt holds the text of {held}. Read it before you pass it on."


def write(memory: api.Memory, file: Path) -> Exported:
    file = file.expanduser().absolute()
    if file.exists() and not file.is_file():
        raise api.InputError(f"{file} is not a file. Give a file's name, such as war-room.html.")
    visit = Visit(memory, first_project(memory))
    listed = api.browse(visit.memory, sys.maxsize, all_projects=visit.all_projects).memories
    whole = [api.read_memory(visit.memory, each.id, with_links=False) for each in listed]
    values: pages.Values = {"memories": whole}
    # A dream's report quotes every project, so the file of one project has none.
    sections = {name: page for name, page in pages.SECTIONS.items() if visit.all_projects or name != "dreams"}
    for page in sections.values():
        if page is not pages.memories:
            values |= page(visit, {})
    document = render("export.html", visit=visit, sections=sections, written=today(), **values)
    try:
        api.write_atomically(str(file), document)
    except OSError as error:
        raise api.InputError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
    return Exported(str(file), len(listed))
