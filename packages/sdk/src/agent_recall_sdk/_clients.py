"""The two clients. They have the same methods, which one runs at once and the other in a thread."""

from collections.abc import Callable, Coroutine
from typing import Any, Self

from agent_recall_sdk._binding import Blocking, Client, Threaded
from agent_recall_sdk._operations import GraphOperations, Operations, PalaceOperations
from agent_recall_sdk._tools import in_thread, tools_of


class Palace(Blocking, PalaceOperations):
    """A project's rooms."""


class AsyncPalace(Threaded, PalaceOperations):
    """A project's rooms, for asyncio."""


class Graph(Blocking, GraphOperations):
    """The links between a project's rooms and memories."""


class AsyncGraph(Threaded, GraphOperations):
    """The links between a project's rooms and memories, for asyncio."""


class AgentRecall(Client, Blocking, Operations):
    """A project's memory."""

    @property
    def palace(self) -> Palace:
        return Palace(self._memory)

    @property
    def graph(self) -> Graph:
        return Graph(self._memory)

    def tools(self) -> list[Callable[..., str]]:
        """The five default MCP tools as plain typed functions, for an agent framework."""
        return tools_of(self._memory)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncAgentRecall(Client, Threaded, Operations):
    """A project's memory for asyncio. Each call runs in a worker thread."""

    @property
    def palace(self) -> AsyncPalace:
        return AsyncPalace(self._memory)

    @property
    def graph(self) -> AsyncGraph:
        return AsyncGraph(self._memory)

    def tools(self) -> list[Callable[..., Coroutine[Any, Any, str]]]:
        """The five default MCP tools as plain typed functions, for an agent framework."""
        return [in_thread(tool) for tool in tools_of(self._memory)]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()
