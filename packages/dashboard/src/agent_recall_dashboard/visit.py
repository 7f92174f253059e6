"""What a page is about, and how it links to the others: on the server, or inside one exported file."""

import os
import shlex
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote, urlencode

from agent_recall_core import api
from agent_recall_rules import api as rules_api


@dataclass(frozen=True)
class Visit:
    start: api.Memory
    """Where the command was run."""
    project: str = ""
    """Empty for all projects."""
    token: str = ""
    """Empty in an export."""

    @property
    def is_live(self) -> bool:
        return bool(self.token)

    @property
    def all_projects(self) -> bool:
        return not self.project

    @cached_property
    def memory(self) -> api.Memory:
        return api.in_project(self.start, self.project) if self.project else self.start

    @cached_property
    def projects(self) -> list[str]:
        return api.project_names(self.start)

    @cached_property
    def rules(self) -> list[rules_api.Correction]:
        return rules_api.corrections_list(self.memory, all_projects=self.all_projects).corrections

    @property
    def candidates(self) -> list[rules_api.Correction]:
        waiting = (rule for rule in self.rules if rule.status == "candidate")
        return sorted(waiting, key=lambda rule: rule.created, reverse=True)

    def url(self, page: str = "", **query: object) -> str:
        if not self.is_live:
            return f"#{self.anchor(str(query['id']))}" if "id" in query else f"#{page or 'corrections'}"
        values = {"project": self.project, **query, "token": self.token}
        given = {name: value for name, value in values.items() if value}
        return f"/{page}?{urlencode(given, errors='replace')}"

    def command(self, line: str) -> str:
        """A command to copy, made to work on the store that is shown."""
        root = self.start.store.root
        is_elsewhere = root != os.path.abspath(os.path.expanduser("~/.agent-recall"))
        needs_root = self.is_live and is_elsewhere and line.startswith("agent-recall ")
        return f"{line} --root {shlex.quote(root)}" if needs_root else line

    @staticmethod
    def anchor(memory_id: str) -> str:
        return f"memory-{quote(memory_id, safe='')}"


def first_project(memory: api.Memory) -> str:
    """All projects are shown, unless the user has named one."""
    return memory.project if memory.place.is_named else ""
