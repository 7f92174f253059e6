"""A client's permission to call our five default tools unasked. Each is named, so no other tool gets it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agent_recall_cli.clients.entries import SERVER_NAME, Settings, container, value_at

DEFAULT_TOOLS = ("session_start", "remember", "recall", "check", "session_end")


class AllowList(NamedTuple):
    keys: Sequence[str]
    """The way to the list."""
    prefix: str
    """What the client puts before a tool's name."""

    def given(self, settings: Settings) -> set[str]:
        listed = value_at(settings, self.keys) or []
        return {tool for tool in DEFAULT_TOOLS if self.prefix + tool in listed}

    def add(self, settings: Settings) -> None:
        listed = container(settings, self.keys, list)
        listed += [self.prefix + tool for tool in DEFAULT_TOOLS if self.prefix + tool not in listed]

    def remove(self, settings: Settings, tools: Iterable[str]) -> None:
        for tool in self.given(settings).intersection(tools):
            value_at(settings, self.keys).remove(self.prefix + tool)
            _prune(settings, self.keys)


class ApprovalModes:
    """Codex has a table for each tool, inside the server's entry."""

    _KEYS = ("mcp_servers", SERVER_NAME, "tools")

    def given(self, settings: Settings) -> set[str]:
        modes = {tool: value_at(settings, [*self._KEYS, tool, "approval_mode"]) for tool in DEFAULT_TOOLS}
        return {tool for tool, mode in modes.items() if mode == "approve"}

    def add(self, settings: Settings) -> None:
        for tool in DEFAULT_TOOLS:
            container(settings, [*self._KEYS, tool], dict).setdefault("approval_mode", "approve")

    def remove(self, settings: Settings, tools: Iterable[str]) -> None:
        for tool in self.given(settings).intersection(tools):
            del value_at(settings, [*self._KEYS, tool])["approval_mode"]
            _prune(settings, [*self._KEYS, tool])


Approvals = AllowList | ApprovalModes


def _prune(settings: Settings, keys: Sequence[str]) -> None:
    """Take out the containers on this way that have become empty."""
    while keys and not value_at(settings, keys):
        *keys, last = keys
        del value_at(settings, keys)[last]
