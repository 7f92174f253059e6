"""Sets up one client at a time, so that one which fails does not hold up the others."""

import os
import shlex
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from agent_recall_cli.clients.entries import commands_in, is_our_server, root_of
from agent_recall_cli.clients.folders import expand
from agent_recall_cli.clients.host import Host
from agent_recall_cli.setup import agent_files, earlier
from agent_recall_cli.setup.changes import Change, Document, plan
from agent_recall_cli.setup.launch import cli_line, default_root, launch
from agent_recall_core.api import InputError
from agent_recall_core.plugins import Client


@dataclass
class Outcome:
    client: str
    title: str
    files: list[str] = field(default_factory=list)
    """Those that change."""
    diff: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""


@dataclass(frozen=True)
class Installer:
    client: Client
    root: str
    home: str

    @property
    def title(self) -> str:
        return self.client.title if isinstance(self.client, Host) else self.client.name

    def is_detected(self) -> bool:
        if isinstance(self.client, Host):
            return self.client.is_installed(self.home)
        return any(Path(file.path).exists() for file in self.client.settings_files(self.home))

    def has_earlier_entries(self) -> bool:
        return any(earlier.is_present(document.settings) for document in self.documents())

    def documents(self) -> Iterator[Document]:
        """The settings files that can be understood."""
        for file in self.client.settings_files(self.home):
            with suppress(InputError):
                yield Document(Path(file.path), file.syntax)

    def changes(self, remove: bool = False, replace: bool = False) -> list[Change]:
        commands = launch(self.client.name, self.root)
        planned = (plan(file, commands, remove, replace) for file in self.client.settings_files(self.home))
        return list(filter(None, planned))

    def run(self, *, remove: bool, replace: bool, apply: bool) -> Outcome:
        """Nothing of a client is changed unless all of its files are understood."""
        outcome = Outcome(self.client.name, self.title)
        try:
            left_behind = self._other_stores() if replace else []
            changes = self.changes(remove, replace)
            for change in changes if apply else ():
                change.apply()
            others = self._agent_files(remove, apply)
        except InputError as error:
            outcome.problem = str(error)
        except OSError as error:
            outcome.problem = f"Cannot write {error.filename}: {error.strerror}. Check its permissions."
        else:
            changed = [file for file in others if file.state not in ("current", "kept")]
            outcome.files = [*(str(change.path) for change in changes), *(file.path for file in changed)]
            listed = (f"{'-' if remove else '+'} {file.path}" for file in changed)
            outcome.diff = "\n".join([*(change.diff() for change in changes), *listed])
            if not remove and (apply or not outcome.files):
                outcome.notes = [*map(_way_back_to, left_behind), *self._notes(bool(changes), others)]
        return outcome

    def repoint(self, paths: Container[str]) -> bool:
        """Point our entries in these files at this installation. They stay on the store that they name."""
        roots = (root_of(entry) for document in self.documents() for entry in commands_in(document.settings))
        moved = Installer(self.client, next(filter(None, roots), default_root()), self.home)
        try:
            changes = [change for change in moved.changes() if str(change.path) in paths]
            for change in changes:
                change.apply()
            if any(file.state == "updated" for file in moved._agent_files(remove=False, apply=False)):
                moved._agent_files(remove=False, apply=True)
        except (InputError, OSError):
            return False  # The fault stays, and is reported.
        return bool(changes)

    def _other_stores(self) -> list[str]:
        """Those that the TypeScript version used here, and that we would not."""
        named = (root for document in self.documents() for root in earlier.roots(document.settings))
        return sorted({os.path.abspath(os.path.expanduser(root)) for root in named} - {self.root})

    def _agent_files(self, remove: bool, apply: bool) -> list[agent_files.AgentFile]:
        if not (isinstance(self.client, Host) and self.client.agent_folder):
            return []
        folder = Path(expand(self.client.agent_folder, self.home))
        if remove:
            return agent_files.remove(folder, apply).files
        return agent_files.install(folder, cli_line(self.root), apply, self.client.agent_files).files

    def _notes(self, has_changed: bool, others: list[agent_files.AgentFile]) -> Iterator[str]:
        if self.has_earlier_entries():
            yield "The TypeScript version still runs there. `agent-recall setup --yes` replaces it."
        elif isinstance(self.client, Host) and not any(
            is_our_server(entry) for document in self.documents() for entry in commands_in(document.settings)
        ):
            yield "Another server has the name agent-recall there, so ours was not added."
        if kept := [Path(file.path).name for file in others if file.state == "kept"]:
            yield f"Kept your own {', '.join(kept)}. Delete a file to get ours."
        if has_changed and isinstance(self.client, Host) and self.client.advice:
            yield self.client.advice


def _way_back_to(root: str) -> str:
    command = shlex.join(["agent-recall", "setup", "--root", root])
    return f"The TypeScript version kept its memories in another store. To go on with them, run `{command}`."
