"""`doctor`'s report on the clients and the nightly job."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agent_recall_cli.clients import contact, shells
from agent_recall_cli.clients.entries import (
    SERVER_NAME,
    Settings,
    is_our_hook,
    words_of,
)
from agent_recall_cli.clients.host import Host
from agent_recall_cli.clients.registry import all_clients
from agent_recall_cli.launch import default_root
from agent_recall_cli.setup import probes, replaced, stores
from agent_recall_cli.setup.changes import Document
from agent_recall_cli.setup.installer import Installer
from agent_recall_core import api
from agent_recall_layers import api as layers_api

_REMEDY = "`agent-recall doctor --fix` points it at this installation"
_REFUSE_WHEN_A_HOOK_FAILS = ("copilot-cli", "vscode", "gemini-cli")


class Checked(NamedTuple):
    summary: str
    faults: list[layers_api.Fault]


def check_clients(store: api.Store, home: str, fix: bool) -> Iterator[Checked]:
    """A report on each client that has entries of ours. `fix` writes them anew where one fails."""
    for client in all_clients(store):
        installer = Installer(client, stores.root_of_client(client, home) or store.root, home)
        if unreadable := list(_unreadable(installer)):
            yield Checked(f"{installer.host.title}: its settings cannot be read.", unreadable)
        elif installer.our_entries():
            yield _check(installer, fix)


def _check(installer: Installer, fix: bool) -> Checked:
    client, entries = installer.client, installer.our_entries()
    failing, verdict = list(_failing(installer)), "ran"
    if failing and fix and installer.repoint({fault.path for fault in failing}):
        failing, verdict = list(_failing(installer)), "mended and ran"
    parts = {stores.HOOKS if is_our_hook(entry) else stores.SERVER for _, entry in entries}
    tried = " and ".join(part for part in (stores.HOOKS, stores.SERVER) if part in parts)
    sentences = [f"{installer.host.title}: {verdict} {tried}{', with problems' if failing else ''}."]
    if installer.root != default_root():
        sentences.append(f"Its store is {installer.root}.")
    if (
        stores.HOOKS in parts
        and isinstance(client, Host)
        and not contact.has_called(installer.root, client.name)
    ):
        sentences.append("It has not called AgentRecall since `setup`.")
        sentences.append(
            client.advice or "If you have used it since, restart it, and see that its hooks are on."
        )
    faults = [*failing, *_not_replaced(installer)]
    if split := stores.split_fault(client, installer.home):
        faults.append(split)
    return Checked(" ".join(sentences), faults)


def check_nightly_job(store: api.Store, home: str) -> Iterator[layers_api.Fault]:
    """Reports a job on this store or the default one, if the clients use another store, which has none."""
    used = sorted({stores.root_of_client(client, home) for client in all_clients(store)} - {""})
    if not used:
        return
    for root in sorted({store.root, default_root()}.difference(used)):
        if message := stores.misplaced_job(root, used[0]):
            yield layers_api.Fault(root, message)


def _unreadable(installer: Installer) -> Iterator[layers_api.Fault]:
    for file in installer.client.settings_files(installer.home):
        try:
            Document(file)
        except api.InputError as error:
            with suppress(OSError):
                if SERVER_NAME.encode() in Path(file.path).read_bytes():
                    yield layers_api.Fault(file.path, f"it {str(error).removeprefix(f'{file.path} ')}")


def _failing(installer: Installer) -> Iterator[layers_api.Fault]:
    distinct = {(path, *words_of(entry)): entry for path, entry in installer.our_entries()}
    for (path, *words), entry in distinct.items():
        if is_our_hook(entry):
            part, fault = "hook", _hook_fault(installer.host, entry)
        else:
            part, fault = "MCP server", probes.server_fault(tuple(words))
        if fault:
            yield layers_api.Fault(path, f"the {part} {fault}; {_REMEDY}")
    if plugin := installer.missing_plugin():
        yield layers_api.Fault(
            plugin, "the plugin that runs the hooks is missing; `agent-recall doctor --fix` adds it"
        )


def _hook_fault(host: Host, entry: Settings) -> str:
    if fault := probes.hook_fault(host.name, entry, host.hooks.starter if host.hooks else "shell"):
        return fault
    if host.name in _REFUSE_WHEN_A_HOOK_FAILS and not words_of(entry)[0].endswith(shells.NEVER_FAILS):
        return "would refuse every call if AgentRecall were moved"
    return ""


def _not_replaced(installer: Installer) -> Iterator[layers_api.Fault]:
    for document in installer.documents():
        if replaced.entries(document.settings):
            message = "the TypeScript version runs beside this one; `agent-recall setup` offers to replace it"
            yield layers_api.Fault(str(document.path), message)
