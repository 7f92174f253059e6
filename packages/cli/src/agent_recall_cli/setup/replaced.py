"""The entries that ours replace in a client's settings: taking them out, and putting them back."""

import copy
from typing import Any

from agent_recall_bootstrap import api as bootstrap_api
from agent_recall_cli.clients.entries import (
    Settings,
    commands_in,
    discard,
    is_our_server,
    own_options,
    words_of,
)


def entries(settings: Settings) -> list[Settings]:
    return list(filter(_is_replaced, commands_in(settings)))


def server_options(settings: Settings) -> list[str]:
    """Those that our server takes over. An entry for one folder does not speak for the others."""
    for_all = {key: value for key, value in settings.items() if key != "projects"}
    servers = (entry for entry in entries(for_all) if not bootstrap_api.is_typescript_hook(words_of(entry)))
    return list(dict.fromkeys(option for server in servers for option in own_options(server)))


def remove(settings: Settings) -> None:
    discard(settings, (), _is_replaced)


def restore(settings: Settings, original: Settings) -> None:
    """Put back those that the original settings had."""
    _merge(settings, _only_replaced(original) or {})


def _is_replaced(entry: Settings) -> bool:
    words = words_of(entry)
    is_server = bootstrap_api.may_be_typescript_server(words) and not is_our_server(entry)
    return is_server or bootstrap_api.is_typescript_hook(words)


def _only_replaced(node: Any) -> Any:
    """The entries with the containers that lead to them, or None if there is none."""
    entries = list(commands_in(node))
    if not any(map(_is_replaced, entries)):
        return None
    if entries[0] is node:
        return copy.deepcopy(node)
    if isinstance(node, list):
        return list(filter(None, map(_only_replaced, node)))
    children = {key: child if key == "matcher" else _only_replaced(child) for key, child in node.items()}
    return {key: child for key, child in children.items() if child is not None}


def _merge(settings: Settings, branches: Settings) -> None:
    for key, branch in branches.items():
        present = settings.setdefault(key, branch)
        if isinstance(present, list) and isinstance(branch, list):
            there = list(commands_in(present))
            present += [item for item in branch if next(commands_in(item)) not in there]
        elif isinstance(present, dict) and isinstance(branch, dict) and "command" not in branch:
            _merge(present, branch)
