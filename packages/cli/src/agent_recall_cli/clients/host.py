"""A row of the table of clients, which is also that client's plugin."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from agent_recall_cli.clients import adapter
from agent_recall_cli.clients.approvals import Approvals
from agent_recall_cli.clients.entries import Hooks, Server, Settings
from agent_recall_cli.clients.folders import expand
from agent_recall_core.api import InputError
from agent_recall_core.loop import HookEvent, Reply
from agent_recall_core.plugins import Launch, SettingsFile


class File(NamedTuple):
    paths: Sequence[str]
    """Where the editions of the client keep it."""
    syntax: str = "json"
    server: Server | None = None
    hooks: Hooks | None = None
    required: Mapping[str, object] = {}
    """What the file is not valid without."""
    approvals: Approvals | None = None


class Host(NamedTuple):
    name: str
    title: str
    signs: Sequence[str]
    """Paths that exist once the client has been run."""
    files: Sequence[File]
    agent_folder: str = ""
    agent_files: Sequence[str] = ()
    """Which of `commands`, `skills` and `plugins` it reads from that folder."""
    advice: str = ""
    """What is left for the user to do."""

    def parse(self, payload: Mapping[str, Any]) -> HookEvent | None:
        if not (hooks := adapter(self.name)):
            raise InputError(f"AgentRecall has no hooks for {self.title}, which uses the MCP server.")
        return hooks.parse(payload)

    def render(self, event: HookEvent, reply: Reply) -> dict[str, Any]:
        return hooks.render(event, reply) if (hooks := adapter(self.name)) else {}

    def is_installed(self, home: str) -> bool:
        return bool(self._signs(home))

    def settings_files(self, home: str) -> list[SettingsFile]:
        return [
            SettingsFile(path, partial(self._add, file), partial(_remove, file), file.syntax)
            for file in self.files
            for path in self._paths(file, home)
        ]

    @property
    def hooks(self) -> Hooks | None:
        return next((file.hooks for file in self.files if file.hooks), None)

    def approvals(self, home: str) -> dict[str, Approvals]:
        """By the file that holds them."""
        return {
            path: file.approvals for file in self.files for path in self._paths(file, home) if file.approvals
        }

    def _signs(self, home: str) -> list[str]:
        return [path for sign in self.signs if os.path.exists(path := expand(sign, home))]

    def _paths(self, file: File, home: str) -> list[str]:
        """For each edition that is installed, the file that it has, or else its usual one."""
        paths = [expand(path, home) for path in file.paths]
        editions = ([path for path in paths if path.startswith(sign + os.sep)] for sign in self._signs(home))
        chosen = [next(filter(os.path.exists, own), own[0]) for own in editions if own]
        return chosen or paths[:1]

    def _add(self, file: File, settings: Settings, launch: Launch) -> None:
        for key, value in file.required.items():
            settings.setdefault(key, value)
        if file.hooks and (hooks := adapter(self.name)):
            file.hooks.add(settings, hooks.events, launch.hook)
        if file.server:
            file.server.add(settings, launch.server)


def _remove(file: File, settings: Settings) -> None:
    if file.hooks:
        file.hooks.remove(settings)
    if file.server:
        file.server.remove(settings)
