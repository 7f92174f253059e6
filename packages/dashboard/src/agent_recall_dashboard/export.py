"""The export: the sections in one file, with nothing that could change the store or reach the network."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agent_recall_core import api
from agent_recall_dashboard import pages
from agent_recall_dashboard.filters import counted, today
from agent_recall_dashboard.rendering import render
from agent_recall_dashboard.view import View
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api, settings

# A dream's report quotes every project, and the clients are this machine's.
_ABOUT_THE_WHOLE_STORE = ("dreams", "clients")
# A stop quotes a call, and the team's rules are in a repository.
_ONLY_LIVE = ("stops", "team")


@dataclass(frozen=True)
class Exported(api.Result):
    path: str
    memories: int

    def card(self) -> str:
        return f"Wrote {self.path}"


@dataclass(frozen=True)
class Contents:
    """What an export would hold."""

    view: View
    memories: list[layers_api.WholeMemory]
    guards: str

    def summary(self) -> str:
        view = self.view
        if view.all_projects:
            total, names = counted(len(self.memories), "memory", "memories"), ", ".join(view.projects)
            return (
                f"The export holds {total} of all projects ({names or 'none yet'}), "
                "the dream reports and your clients' status."
            )
        shared = sum(each.kind == "correction" and not each.project for each in self.memories)
        own = counted(len(self.memories) - shared, "memory", "memories")
        return (
            f"The export holds {own} of {view.project} and the text of {counted(shared, 'global rule')}. "
            "It holds nothing of other projects."
        )

    def document(self) -> bytes:
        left_out = _ONLY_LIVE if self.view.all_projects else _ONLY_LIVE + _ABOUT_THE_WHOLE_STORE
        sections = {name: section for name, section in pages.SECTIONS.items() if name not in left_out}
        values: pages.Values = {}
        for section in sections.values():
            if section is not pages.memories:
                values |= section(self.view)
        values |= {"memories": self.memories, "guards": self.guards}
        return render("export.html", view=self.view, sections=sections, written=today(), **values)


@contextmanager
def contents_of(memory: api.Memory, *, all_projects: bool) -> Iterator[Contents]:
    with nullcontext(memory) if all_projects else layers_api.project_extract(memory) as source:
        view = View(source, "" if all_projects else source.project)
        yield Contents(view, _memories(view), settings.of(memory).guards)


def write(memory: api.Memory, file: Path, *, all_projects: bool) -> Exported:
    file = file.expanduser().absolute()
    if file.exists() and not file.is_file():
        raise api.InputError(f"{file} is not a file. Give a file's name, such as war-room.html.")
    if not all_projects:
        _require_a_project_here(memory)
    with contents_of(memory, all_projects=all_projects) as contents:
        document, summary = contents.document(), contents.summary()
    try:
        api.write_atomically(str(file), document)
    except OSError as error:
        raise api.InputError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
    # With --json, what a command prints goes to standard error.
    print(summary if all_projects else f"{summary} --all-projects would add them.")
    return Exported(str(file), len(contents.memories))


def page(view: View) -> pages.Values:
    """The page that offers the downloads."""
    with contents_of(view.memory, all_projects=view.all_projects) as contents:
        kinds = Counter(each.kind for each in contents.memories)
        return {"summary": contents.summary(), "kinds": kinds.most_common(), "rules": rules(view)}


def rules(view: View) -> list[dict[str, Any]]:
    return rules_api.corrections_export(view.memory, all_projects=view.all_projects)


def _require_a_project_here(memory: api.Memory) -> None:
    names = rules_api.project_names(memory)
    if names and not (memory.place.is_named or pages.repository_of(memory) or memory.project in names):
        raise api.InputError("This folder is no project. Give --project NAME, or --all-projects.")


def _memories(view: View) -> list[layers_api.WholeMemory]:
    """Each one whole, but a rule without the prompts that its file quotes."""
    rules = rules_api.corrections_list(view.memory, all=True, all_projects=view.all_projects).corrections
    words = {rule.id: rule.rule for rule in rules}
    memories, stays_local = [], view.memory.store.stays_local()
    for listed in layers_api.browse(view.memory, sys.maxsize, all_projects=view.all_projects).memories:
        if view.all_projects and stays_local(listed.path):  # A project's extract has none of these.
            continue
        whole = layers_api.read_memory(view.memory, listed.id, with_links=False)
        if whole.kind == "correction":
            whole = replace(whole, text=words.get(whole.id, listed.text))
        memories.append(whole)
    return memories
