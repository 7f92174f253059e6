"""One page as it was asked for: what it is about, and how it links to the others, also in an export."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qsl, quote, urlencode

from agent_recall_core import api
from agent_recall_dashboard.receipts import Receipts
from agent_recall_rules import api as rules_api

# From these the way leads back to the results, so they keep the words of a search.
_DETAIL_PAGES = ("memory", "rule", "forgetting")
_NOT_OPTIONS = ("project", "token", "done")


@dataclass(frozen=True)
class View:
    start: api.Memory
    """Where the command was run."""
    project: str = ""
    """Empty for all projects."""
    token: str = ""
    """Empty in an export."""
    page: str = "corrections"
    query: Mapping[str, str] = field(default_factory=dict)
    receipts: Receipts = field(default_factory=Receipts)

    @property
    def words(self) -> str:
        """Those of the search that led here."""
        return self.query.get("q", "").strip()

    @property
    def id(self) -> str:
        """Of the memory or rule that the page is about."""
        return self.query.get("id", "")

    @property
    def skip(self) -> int:
        """How many entries of a list earlier pages have shown."""
        given = self.query.get("skip", "")
        return int(given) if given.isdecimal() and len(given) < 10 else 0

    @property
    def options(self) -> dict[str, str]:
        """What narrows the page."""
        return {name: value for name, value in self.query.items() if name not in _NOT_OPTIONS}

    @property
    def address(self) -> str:
        """For a form to say where it stands. `at` reads it."""
        return f"{self.page}?{urlencode(self.options, errors='replace')}"

    def at(self, address: str) -> "View":
        page, _, query = address.partition("?")
        return replace(self, page=page, query=dict(parse_qsl(query)))

    @property
    def is_live(self) -> bool:
        return bool(self.token)

    @property
    def all_projects(self) -> bool:
        return not self.project

    @cached_property
    def memory(self) -> api.Memory:
        """In the project's own checkout, where its team's rules are."""
        return (
            rules_api.in_checkout(self.start, self.project) if self.project and self.is_live else self.start
        )

    @cached_property
    def projects(self) -> list[str]:
        return rules_api.project_names(self.start)

    @cached_property
    def rules(self) -> list[rules_api.Correction]:
        return rules_api.corrections_list(self.memory, all_projects=self.all_projects).corrections

    @cached_property
    def client_titles(self) -> dict[str, str]:
        clients = self.start.store.plugins.collect("clients")
        return {client.name: getattr(client, "title", client.name) for client in reversed(clients)}

    @property
    def candidates(self) -> list[rules_api.Correction]:
        waiting = (rule for rule in self.rules if rule.status == "candidate" and not rule.in_repository)
        return sorted(waiting, key=lambda rule: rule.created, reverse=True)

    def home_of(self, rule: rules_api.Correction) -> api.Memory:
        """A global rule is at home in the project that is shown."""
        is_here = rule.project in ("", self.memory.project)
        return self.memory if is_here else rules_api.in_checkout(self.start, rule.project)

    def switched_to(self, project: str, section: str) -> str:
        """The same view of another project, without what only this one has."""
        kept = {name: self.query.get(name) for name in ("q", "kind", "day", "outcome")}
        return self.url("memories" if self.words else section, project=project, **kept)

    def url(self, page: str = "", /, **query: object) -> str:
        if not self.is_live:
            return f"#{self.anchor(str(query['id']))}" if "id" in query else f"#{page or 'corrections'}"
        values = {
            "project": self.project,
            "q": self.words if page in _DETAIL_PAGES else "",
            **query,
            "token": self.token,
        }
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
