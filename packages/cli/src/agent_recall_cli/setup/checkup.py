"""Runs the hooks and the MCP servers that the clients are configured with, as the clients would."""

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from agent_recall_cli.clients import adapter, contact, shells
from agent_recall_cli.clients.entries import (
    SERVER_NAME,
    Settings,
    commands_in,
    is_our_hook,
    is_our_server,
    words_of,
)
from agent_recall_cli.clients.host import Host
from agent_recall_cli.clients.registry import all_clients
from agent_recall_cli.hook import TRIAL_ROOT
from agent_recall_cli.launch import default_root
from agent_recall_cli.setup import earlier, stores
from agent_recall_cli.setup.changes import Document
from agent_recall_cli.setup.installer import Installer
from agent_recall_core import __version__, api
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api
from agent_recall_rules.tool_calls import RUN

_PATIENCE = 60
_MENDS = "`agent-recall doctor --fix` points it at this installation"
_REFUSE_WHEN_A_HOOK_FAILS = ("copilot-cli", "vscode", "gemini-cli")
_FORBIDDEN = "agent-recall-trial"
_HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "doctor", "version": __version__},
}


class Checked(NamedTuple):
    summary: str
    faults: list[layers_api.Fault]


def check_clients(store: api.Store, home: str, fix: bool) -> Iterator[Checked]:
    """A report on each client that has entries of ours. `fix` writes them anew where one fails."""
    for client in all_clients(store):
        installer = Installer(client, stores.root_of_client(client, home) or store.root, home)
        if unreadable := list(_unreadable(installer)):
            yield Checked(f"{installer.title}: its settings cannot be read.", unreadable)
        elif entries := _our_entries(installer):
            yield _check(installer, entries, fix)


def _check(installer: Installer, entries: list[tuple[str, Settings]], fix: bool) -> Checked:
    client = installer.client
    failing, verdict = list(_failing(installer, entries)), "ran"
    if failing and fix and installer.repoint({fault.path for fault in failing}):
        failing, verdict = list(_failing(installer, _our_entries(installer))), "mended and ran"
    hooks = sum(is_our_hook(entry) for _, entry in entries)
    parts = ["the hooks"] * bool(hooks) + ["the MCP server"] * (len(entries) > hooks)
    sentences = [f"{installer.title}: {verdict} {' and '.join(parts)}{', with problems' * bool(failing)}."]
    if installer.root != default_root():
        sentences.append(f"Its store is {installer.root}.")
    if hooks and isinstance(client, Host) and not contact.has_called(installer.root, client.name):
        sentences.append("It has not called AgentRecall since `setup`.")
        sentences.append(
            client.advice or "If you have used it since, restart it, and see that its hooks are on."
        )
    split = stores.split(client, installer.home)
    return Checked(" ".join(sentences), [*failing, *_doubled(installer), *([split] if split else [])])


def check_nightly_job(store: api.Store, home: str) -> Iterator[layers_api.Fault]:
    """A job on this store or the default one is astray if no client uses it, and theirs has none."""
    used = sorted({stores.root_of_client(client, home) for client in all_clients(store)} - {""})
    for root in sorted({store.root, default_root()}.difference(used)) if used else ():
        if message := stores.stranded_job(root, used[0]):
            yield layers_api.Fault(root, message)


def _unreadable(installer: Installer) -> Iterator[layers_api.Fault]:
    for file in installer.client.settings_files(installer.home):
        try:
            Document(Path(file.path), file.syntax)
        except api.InputError as error:
            with suppress(OSError):
                if SERVER_NAME.encode() in Path(file.path).read_bytes():
                    yield layers_api.Fault(file.path, f"it {str(error).removeprefix(f'{file.path} ')}")


def _our_entries(installer: Installer) -> list[tuple[str, Settings]]:
    return [
        (str(document.path), entry)
        for document in installer.documents()
        for entry in commands_in(document.settings)
        if is_our_hook(entry) or is_our_server(entry)
    ]


def _failing(installer: Installer, entries: list[tuple[str, Settings]]) -> Iterator[layers_api.Fault]:
    client = installer.client
    starter = client.hooks.starter if isinstance(client, Host) and client.hooks else "shell"
    distinct = {(path, *words_of(entry)): entry for path, entry in entries}
    for (path, *words), entry in distinct.items():
        if not is_our_hook(entry):
            fault = _server_fault(tuple(words))
        elif client.name in _REFUSE_WHEN_A_HOOK_FAILS and not words[0].endswith(shells.NEVER_FAILS):
            fault = (
                _hook_fault(client.name, entry, starter)
                or "would refuse every call if AgentRecall were moved"
            )
        else:
            fault = _hook_fault(client.name, entry, starter)
        if fault:
            yield layers_api.Fault(
                path, f"the {'hook' if is_our_hook(entry) else 'MCP server'} {fault}; {_MENDS}"
            )
    if plugin := installer.missing_plugin():
        yield layers_api.Fault(
            plugin, "the plugin that runs the hooks is missing; `agent-recall doctor --fix` adds it"
        )


def _doubled(installer: Installer) -> Iterator[layers_api.Fault]:
    for document in installer.documents():
        if earlier.is_present(document.settings):
            message = "the TypeScript version runs beside this one; `agent-recall setup` offers to replace it"
            yield layers_api.Fault(str(document.path), message)


def _hook_fault(client: str, entry: Settings, starter: shells.Starter) -> str:
    """In a store of its own, the hook is given a call that breaks a rule there."""
    hooks = adapter(client)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = api.Store(scratch)
        rules_api.correct(api.Memory(store, "trial"), f"never run `{_FORBIDDEN}`", everywhere=True)
        store.close()
        event = next(name for name, kind in hooks.events.items() if kind == "pre_tool") if hooks else ""
        shell = next((name for name, kind in hooks.tools.items() if kind == RUN), "Bash") if hooks else "Bash"
        call = {"tool_name": shell, "tool_input": {"command": _FORBIDDEN}}
        try:
            done = subprocess.run(
                shells.started_as(entry, starter),
                input=json.dumps({"hook_event_name": event, "cwd": scratch, **call}),
                env={**os.environ, TRIAL_ROOT: scratch},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_PATIENCE,
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            return f"does not run ({error})"
    if done.returncode:
        return f"exits with {done.returncode} ({_last_line(done.stderr)})"
    return f"stops no call ({_last_line(done.stderr)})" if hooks and _FORBIDDEN not in done.stdout else ""


@cache  # Most clients start the very same one.
def _server_fault(command: tuple[str, ...]) -> str:
    """The server is asked for its tools, which reads and writes no memory."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        try:
            server = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, bufsize=0
            )
        except OSError as error:
            return f"does not start ({command[0]}: {error.strerror})"
        watchdog = threading.Timer(_PATIENCE, server.kill)
        watchdog.start()
        with server:
            try:
                _exchange(server, id=1, method="initialize", params=_HELLO)
                _exchange(server, method="notifications/initialized")
                if json.loads(_exchange(server, id=2, method="tools/list"))["result"]["tools"]:
                    return ""
            except (OSError, ValueError, LookupError, TypeError):
                pass  # Its own last words say more.
            finally:
                watchdog.cancel()
                server.kill()
        errors.seek(0)
        return f"lists no tools ({_last_line(errors.read())})"


def _exchange(server: "subprocess.Popen[bytes]", **message: object) -> bytes:
    assert server.stdin
    assert server.stdout
    server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    return server.stdout.readline() if "id" in message else b""


def _last_line(output: str) -> str:
    return api.redact(output.strip().rpartition("\n")[2][:200]) or "it gave no reason"
