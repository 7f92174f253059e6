"""Finds the project from the client's roots, since many clients start a server outside the project."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import anyio
from mcp import MCPError
from mcp.server.mcpserver import Context, ListRoots
from mcp.types import ListRootsRequest, ListRootsResult

from agent_recall_core.api import Memory

_ROOTS_IN_RESULTS = "2026-07-28"
"""From this version of the protocol a server sends no requests, and asks in a tool's result instead."""
_TIMEOUT = 3


class Workspace:
    def __init__(self, started_in: Memory) -> None:
        self._started_in = started_in
        self._by_folder: dict[str, Memory] = {}
        self._is_answered = True
        self.memory = started_in
        """That of the roots which the client gave last."""

    async def roots(self, context: Context[Any, Any]) -> ListRoots | ListRootsResult:
        """Asked for each time, since the user may have opened another folder."""
        capabilities = context.client_capabilities
        if not (capabilities and capabilities.roots is not None) or self._started_in.place.is_named:
            return ListRootsResult(roots=[])
        if (context.protocol_version or "") >= _ROOTS_IN_RESULTS:
            return ListRoots()
        if self._is_answered and context.session.can_send_request:
            with anyio.move_on_after(_TIMEOUT) as waiting, suppress(MCPError, ValueError):
                listed: ListRootsResult = await context.session.send_request(
                    ListRootsRequest(), ListRootsResult
                )
                return listed
            self._is_answered = not waiting.cancelled_caught  # A silent client is waited for only once.
        return ListRootsResult(roots=[])

    async def refresh(self, context: Context[Any, Any] | None) -> None:
        """For a request that cannot ask in its result."""
        roots = await self.roots(context) if context else None
        if isinstance(roots, ListRootsResult):
            self.open(roots)

    def open(self, listed: ListRootsResult) -> Memory:
        """The project that the server was started in, if that lies in a root. Else the first root's."""
        folders = [folder for root in listed.roots if (folder := _folder(str(root.uri)))]
        start = Path(self._started_in.cwd).resolve()
        if self._started_in.place.found and any(start.is_relative_to(folder) for folder in folders):
            folders = []
        in_roots = (memory for memory in map(self._memory_in, folders) if memory.place.found)
        self.memory = found = next(in_roots, self._started_in)
        return found

    def _memory_in(self, folder: str) -> Memory:
        if folder not in self._by_folder:
            self._by_folder[folder] = Memory(self._started_in.store, None, folder)
        return self._by_folder[folder]


def _folder(uri: str) -> str:
    """Empty for a root that is no folder on this machine."""
    parts = urlsplit(uri)
    path = url2pathname(parts.path)
    return os.path.realpath(path) if parts.netloc in ("", "localhost") and os.path.isdir(path) else ""
