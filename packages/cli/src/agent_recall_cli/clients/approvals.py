"""A client's leave to call our five default tools without asking. Each is named, so no other tool gets it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from agent_recall_cli.clients.entries import SERVER_NAME, Settings, container

DEFAULT_TOOLS = ("session_start", "remember", "recall", "check", "session_end")


class AllowList(NamedTuple):
    keys: Sequence[str]
    """The way to the list."""
    prefix: str
    """What the client puts before a tool's name."""

    def given(self, settings: Settings) -> set[str]:
        listed = _at(settings, self.keys) or []
        return {tool for tool in DEFAULT_TOOLS if self.prefix + tool in listed}

    def add(self, settings: Settings) -> None:
        listed = container(settings, self.keys, list)
        listed += [self.prefix + tool for tool in DEFAULT_TOOLS if self.prefix + tool not in listed]

    def remove(self, settings: Settings, tools: Iterable[str]) -> None:
        for tool in self.given(settings).intersection(tools):
            _at(settings, self.keys).remove(self.prefix + tool)
            _prune(settings, self.keys)


class ApprovalModes:
    """Codex has a table for each tool, inside the server's entry."""

    _KEYS = ("mcp_servers", SERVER_NAME, "tools")

    def given(self, settings: Settings) -> set[str]:
        modes = {tool: _at(settings, [*self._KEYS, tool, "approval_mode"]) for tool in DEFAULT_TOOLS}
        return {tool for tool, mode in modes.items() if mode == "approve"}

    def add(self, settings: Settings) -> None:
        for tool in DEFAULT_TOOLS:
            container(settings, [*self._KEYS, tool], dict).setdefault("approval_mode", "approve")

    def remove(self, settings: Settings, tools: Iterable[str]) -> None:
        for tool in self.given(settings).intersection(tools):
            del _at(settings, [*self._KEYS, tool])["approval_mode"]
            _prune(settings, [*self._KEYS, tool])


Approvals = AllowList | ApprovalModes


def _at(settings: Settings, keys: Sequence[str]) -> Any:
    node: Any = settings
    for key in keys:
        node = (node or {}).get(key)
    return node


def _prune(settings: Settings, keys: Sequence[str]) -> None:
    """Take out the containers on this way that have become empty."""
    while keys and not _at(settings, keys):
        *keys, last = keys
        del _at(settings, keys)[last]
