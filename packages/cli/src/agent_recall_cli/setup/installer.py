"""Sets up one client at a time, so that one which fails does not hold up the others."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent_recall_cli.clients import contact
from agent_recall_cli.clients.entries import Settings, commands_in, is_our_hook, is_our_server
from agent_recall_cli.clients.folders import expand
from agent_recall_cli.clients.host import Host
from agent_recall_cli.launch import cli_line, default_root, launch
from agent_recall_cli.setup import agent_files, replaced, stores
from agent_recall_cli.setup.changes import Change, Document, Editor, readable_documents
from agent_recall_core.api import InputError
from agent_recall_core.plugins import Client


@dataclass
class Outcome:
    client: str
    title: str
    files: list[str] = field(default_factory=list)
    """Those that change."""
    diff: str = ""
    approves: bool = False
    """Whether the change lets the client call tools without asking."""
    notes: list[str] = field(default_factory=list)
    problem: str = ""


@dataclass(frozen=True)
class Installer:
    client: Client
    root: str
    home: str
    approve: bool | None = None
    """Whether the client may call the default tools without asking. None leaves that as it is."""

    @property
    def host(self) -> Host:
        """The client's row of our table. A plugin's client has none, and gets an empty one."""
        name = self.client.name
        return self.client if isinstance(self.client, Host) else Host(name, title=name, signs=(), files=())

    def is_detected(self) -> bool:
        if isinstance(self.client, Host):
            return self.client.is_installed(self.home)
        return any(Path(file.path).exists() for file in self.client.settings_files(self.home))

    def has_entries_to_replace(self) -> bool:
        return any(replaced.entries(document.settings) for document in self.documents())

    def documents(self) -> Iterator[Document]:
        return readable_documents(self.client, self.home)

    def our_entries(self) -> list[tuple[str, Settings]]:
        """Each hook and server of ours, with the path of its file."""
        return [
            (str(document.path), entry)
            for document in self.documents()
            for entry in commands_in(document.settings)
            if is_our_hook(entry) or is_our_server(entry)
        ]

    def editors(self) -> list[Editor]:
        commands = launch(self.client.name, self.root)
        approvals = self.host.approvals(self.home)
        return [
            Editor(file, commands, approvals.get(file.path)) for file in self.client.settings_files(self.home)
        ]

    def changes(self, *, remove: bool = False, replace: bool = False) -> list[Change]:
        editors = self.editors()
        if remove:
            return list(filter(None, (editor.removal() for editor in editors)))
        # An approval goes by the server's name, which someone else's server may have.
        is_ours = any(editor.leaves_our_server(replace=replace) for editor in editors)
        approve = self.approve if is_ours else None
        return list(filter(None, (editor.addition(replace=replace, approve=approve) for editor in editors)))

    def run(self, *, remove: bool, replace: bool, apply: bool) -> Outcome:
        """Nothing of a client is changed unless all of its files are understood."""
        outcome = Outcome(self.client.name, self.host.title)
        try:
            on_stores = list(self._notes_on_stores())
            changes = self.changes(remove=remove, replace=replace)
            if apply:
                self._apply(changes)
            others = self._agent_files(remove=remove, apply=apply)
        except InputError as error:
            outcome.problem = str(error)
        except OSError as error:
            outcome.problem = f"Cannot write {error.filename}: {error.strerror}. Check its permissions."
        else:
            changed = [file for file in others if file.state not in ("current", "kept")]
            outcome.files = [*(str(change.path) for change in changes), *(file.path for file in changed)]
            outcome.approves = any(change.approves for change in changes)
            listed = (f"{'-' if remove else '+'} {file.path}" for file in changed)
            outcome.diff = "\n".join([*(change.diff() for change in changes), *listed])
            if not remove and (apply or not outcome.files):
                outcome.notes = [*on_stores, *self._notes(bool(changes), others)]
        return outcome

    def repoint(self, paths: Container[str]) -> bool:
        """Point our entries in these files at this installation."""
        try:
            changes = [change for change in self.changes() if str(change.path) in paths]
            self._apply(changes)
            states = {file.state for file in self._agent_files(remove=False, apply=False)}
            lacked_plugin = self.missing_plugin()
            if "updated" in states or lacked_plugin:
                self._agent_files(remove=False, apply=True)
        except (InputError, OSError):
            return False  # The fault stays, and is reported.
        return bool(changes or lacked_plugin)

    def missing_plugin(self) -> str:
        """The file through which the client runs our hooks, if it needs one and has none."""
        missing = (
            file.path for file in self._agent_files(remove=False, apply=False) if file.state == "added"
        )
        return next((path for path in missing if path.endswith(".js")), "")

    def _apply(self, changes: list[Change]) -> None:
        for change in changes:
            change.apply()
        if changes and isinstance(self.client, Host):
            contact.reset(self.root, self.client.name)

    def _notes_on_stores(self) -> Iterator[str]:
        if self.root != default_root():
            yield f"Its store is {self.root}."
        used = {use.root for use in stores.uses(self.client, self.home)}
        for root in sorted(filter(os.path.isdir, used - {self.root})):
            way_back = stores.command_line(root, "setup")
            yield f"It no longer uses the store {root}, whose memories are kept. To go back, run {way_back}."
            if warning := stores.misplaced_job(root, self.root):
                yield warning

    def _agent_files(self, *, remove: bool, apply: bool) -> list[agent_files.AgentFile]:
        if not self.host.agent_folder:
            return []
        folder = Path(expand(self.host.agent_folder, self.home))
        if remove:
            return agent_files.remove(folder, apply).files
        return agent_files.install(folder, cli_line(self.root), apply, self.host.agent_files).files

    def _notes(self, has_changed: bool, others: list[agent_files.AgentFile]) -> Iterator[str]:
        if self.has_entries_to_replace():
            yield "The TypeScript version still runs there. `agent-recall setup --yes` replaces it."
        elif isinstance(self.client, Host) and not any(
            is_our_server(entry) for _, entry in self.our_entries()
        ):
            yield "Another server has the name agent-recall there, so ours was not added."
        if kept := [Path(file.path).name for file in others if file.state == "kept"]:
            yield f"Kept your own {', '.join(kept)}. Delete a file to get ours."
        if has_changed and self.host.advice:
            yield self.host.advice
