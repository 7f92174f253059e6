"""The coding agents that the plugins know, and how far each is set up on this machine. Nothing is written."""

import copy
import json
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from agent_recall_core import api
from agent_recall_core.plugins import Client, Launch, SettingsFile

STATES = ("connected", "partly", "unreadable", "found", "absent")
_PROBE = Launch(hook=["probe-for-hooks"], server=["probe-for-server"])


class ClientStatus(NamedTuple):
    name: str
    title: str
    state: str
    has_hooks: bool
    files: list[str]
    advice: str


def survey(store: api.Store) -> list[ClientStatus]:
    """In the order of STATES."""
    by_name: dict[str, Client] = {}
    for client in store.plugins.collect("clients"):
        by_name.setdefault(client.name, client)
    found = (_status(client, str(Path.home())) for client in by_name.values())
    return sorted(found, key=lambda status: STATES.index(status.state))


def _status(client: Client, home: str) -> ClientStatus:
    files = client.settings_files(home)
    fresh: dict[str, Any] = {}
    for file in files:
        file.add(fresh, _PROBE)
    # The protocol asks for no title, advice or way of finding a client, but the built-in ones have them.
    return ClientStatus(
        name=client.name,
        title=getattr(client, "title", client.name),
        state=_state(files) or ("found" if _is_installed(client, files, home) else "absent"),
        has_hooks=_PROBE.hook[0] in str(fresh),
        files=[file.path for file in files],
        advice=getattr(client, "advice", ""),
    )


def _is_installed(client: Client, files: list[SettingsFile], home: str) -> bool:
    check = getattr(client, "is_installed", None)
    return bool(check(home)) if check else any(Path(file.path).exists() for file in files)


def _state(files: list[SettingsFile]) -> str:
    try:
        ours = [_has_our_entries(file) for file in files]
    except (OSError, ValueError, TypeError, AttributeError, RecursionError, yaml.YAMLError):
        return "unreadable"
    return "" if not any(ours) else "connected" if all(ours) else "partly"


def _has_our_entries(file: SettingsFile) -> bool:
    """Only the client knows its entries again, so it is asked to take them out of a copy."""
    path = Path(file.path)
    text = api.decode_text(path.read_bytes()) if path.exists() else ""
    if not re.search("agent[-_]recall", text):
        return False
    settings = _parse(text, file.syntax) or {}
    without = copy.deepcopy(settings)
    file.remove(without)
    return without != settings


def _parse(text: str, syntax: str) -> Any:
    if syntax == "toml":
        return tomllib.loads(text)
    if syntax == "json":
        return json.loads(text)
    if syntax == "json5":
        import json5

        return json5.loads(text)
    return yaml.safe_load(text)
