"""Entries that would run beside ours and do the same: those of the TypeScript AgentRecall, above all."""

import copy
import re
from typing import Any

from agent_recall_cli.clients.entries import (
    Settings,
    commands_in,
    discard,
    is_our_server,
    own_options,
    words_of,
)

# A hook that also runs something else is the user's own script, and stays.
_HOOK = re.compile(
    r"[^;&|]*(?:agent-?recall[^;&|]*|(?<![\w-])ar['\"]?) hook-(?:start|correction|ambient|pretool|save|end)\b"
    r"(?:[^;&|]|>&|&>)*(?:\|\| *(?:true|exit 0)|&)? *",
    re.IGNORECASE,
)
_SERVER = re.compile(
    r"(?:.*/\.?bin/|.*/npm/)?agent-recall-mcp(?:@.*|\.cmd)?"
    r"|.*(?:agent-recall-mcp|agent-?recall[^/]*/packages/mcp-server)/.*\.[cm]?js",
    re.IGNORECASE,
)


def is_present(settings: Settings) -> bool:
    return any(map(_is_earlier, commands_in(settings)))


def entries(settings: Settings) -> list[Settings]:
    return list(filter(_is_earlier, commands_in(settings)))


def server_options(settings: Settings) -> list[str]:
    """Those that our server takes over. An entry for one folder does not speak for the others."""
    for_all = {key: value for key, value in settings.items() if key != "projects"}
    servers = (entry for entry in entries(for_all) if not _HOOK.fullmatch(" ".join(words_of(entry))))
    return list(dict.fromkeys(option for server in servers for option in own_options(server)))


def retire(settings: Settings) -> None:
    discard(settings, (), _is_earlier)


def reinstate(settings: Settings, original: Settings) -> None:
    """Put back those that the original settings had."""
    _graft(settings, _only_earlier(original) or {})


def _is_earlier(entry: Settings) -> bool:
    words = [word.replace("\\", "/") for word in words_of(entry)]
    return bool(_HOOK.fullmatch(" ".join(words))) or (
        not is_our_server(entry) and any(map(_SERVER.fullmatch, words))
    )


def _only_earlier(node: Any) -> Any:
    """The entries with the containers that lead to them, or None if there is none."""
    entries = list(commands_in(node))
    if not any(map(_is_earlier, entries)):
        return None
    if entries[0] is node:
        return copy.deepcopy(node)
    if isinstance(node, list):
        return list(filter(None, map(_only_earlier, node)))
    children = {key: child if key == "matcher" else _only_earlier(child) for key, child in node.items()}
    return {key: child for key, child in children.items() if child is not None}


def _graft(settings: Settings, branches: Settings) -> None:
    for key, branch in branches.items():
        present = settings.setdefault(key, branch)
        if isinstance(present, list) and isinstance(branch, list):
            there = list(commands_in(present))
            present += [item for item in branch if next(commands_in(item)) not in there]
        elif isinstance(present, dict) and isinstance(branch, dict) and "command" not in branch:
            _graft(present, branch)
