"""Talks to the MCP server through the official client."""

import asyncio

import mcp

from agent_recall_core.api import Memory, Store
from agent_recall_mcp.server import build


class Server:
    """One server in this process. Each request has a connection of its own."""

    def __init__(self, **tool_sets):
        self.memory = Memory(Store())
        self._server = build(self.memory, **tool_sets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.memory.store.close()

    def ask(self, method, *arguments):
        async def request():
            async with mcp.Client(self._server) as client:
                try:
                    return await getattr(client, method)(*arguments)
                except mcp.MCPError as error:  # It would leave the client wrapped in exception groups.
                    return error

        return asyncio.run(request())

    def call(self, tool, /, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.content[0].text

    def refusal(self, tool, /, **arguments):
        result = self.ask("call_tool", tool, arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text
