"""Which store the clients are set up on, so that hooks, servers and the nightly job stay on one.

Unless a store is named, each client stays on the one that it has, and a new client gets the one that most
use.
"""

import os
import shlex
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from agent_recall_cli.clients.entries import ROOT_VARIABLE, is_our_hook, root_of
from agent_recall_cli.clients.registry import all_clients
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.launch import default_root
from agent_recall_cli.nightly import schedule
from agent_recall_cli.progress import IndexingProgress
from agent_recall_cli.setup import replaced
from agent_recall_cli.setup.changes import entries_of, readable_documents
from agent_recall_core import api
from agent_recall_core.plugins import Client
from agent_recall_layers import api as layers_api

SERVER, HOOKS, REPLACED = _PARTS = ("the MCP server", "the hooks", "an entry that ours replace")
_HIDE_VARIABLES_FROM_SERVERS = ("codex",)


class Use(NamedTuple):
    """An entry of a client's settings, and the store that it works on."""

    part: str
    named: str
    """Empty if the entry names no store."""
    file: str

    @property
    def root(self) -> str:
        return self.named or default_root()


def uses(client: Client, home: str) -> list[Use]:
    """Those of the server first, since that is where people set a root by hand."""
    found = set()
    for document in readable_documents(client, home):
        file, settings = document.file, document.settings
        with suppress(AttributeError, TypeError):  # `setup` reports a file with an unexpected layout.
            for entry in entries_of(file, settings):
                found.add(Use(HOOKS if is_our_hook(entry) else SERVER, root_of(entry), file.path))
            found.update(Use(REPLACED, root_of(entry), file.path) for entry in replaced.entries(settings))
    return sorted(found, key=lambda use: (_PARTS.index(use.part), use))


def root_of_client(client: Client, home: str) -> str:
    """Empty if it is not set up. A store that some entry names comes before the default one."""
    return _preferred(uses(client, home))


def _preferred(found: list[Use]) -> str:
    named = (use.named for use in found if os.path.isabs(use.named))
    return next(named, default_root() if any(use.part != REPLACED for use in found) else "")


def is_chosen(call: Invocation) -> bool:
    return bool(call.root or os.environ.get(ROOT_VARIABLE))


def use_clients_store(call: Invocation) -> None:
    """Unless the user has chosen a store, go on with the one that most clients are set up on."""
    if is_chosen(call):
        return
    roots = (root_of_client(client, str(Path.home())) for client in all_clients(call.store))
    for root, _ in Counter(filter(None, roots)).most_common(1):
        if root != call.store.root:
            call.store = api.Store(root, progress=IndexingProgress())


def split_fault(client: Client, home: str) -> layers_api.Fault | None:
    """Says so if a client's hooks and its server use different stores."""
    ours = [use for use in uses(client, home) if use.part != REPLACED]
    if client.name in _HIDE_VARIABLES_FROM_SERVERS and os.environ.get(ROOT_VARIABLE):
        exported = api.Store().root
        ours = [use._replace(named=use.named or exported) if use.part == HOOKS else use for use in ours]
    if len({use.root for use in ours}) < 2:
        return None
    places = " and ".join(dict.fromkeys(f"{use.root} for {use.part}" for use in ours))
    mend = command_line(_preferred(ours), "setup", "--client", client.name)
    return layers_api.Fault(
        ours[0].file, f"the memory is split between two stores, {places}; {mend} puts both on one"
    )


def misplaced_job(old: str, new: str) -> str:
    """Says so if the nightly dream tends the old store, and not the new one."""
    if not _has_job(old) or _has_job(new):
        return ""
    remove, add = (
        command_line(old, "dream", "--schedule", "--remove"),
        command_line(new, "dream", "--schedule"),
    )
    return f"The nightly dream is for {old}, not for {new}. To move it, run {remove} and {add}."


def command_line(root: str, *words: str) -> str:
    return f"`{shlex.join(['agent-recall', *words, '--root', root])}`"


def _has_job(root: str) -> bool:
    with closing(api.Store(root)) as store:
        return schedule.is_installed(store)
