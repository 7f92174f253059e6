"""The resources, which a user can attach to a conversation."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ResourceError

from agent_recall_core import api
from agent_recall_layers import api as layers_api

_MARKDOWN = "text/markdown"
_INDEX_LENGTH = 200
# JSON can have no fence around it. Escaped, stored text still cannot pass for the end of one, or for a tag.
_ESCAPED_MARKS = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<⟦⟧"}


def register(server: MCPServer, home: api.Memory) -> None:
    @contextmanager
    def opened(project: str = "auto") -> Iterator[api.Memory]:
        try:
            yield home if project == "auto" else api.Memory(home.store, project, home.cwd)
        except api.AgentRecallError as error:  # The client is not told the message of any other exception.
            raise ResourceError(str(error)) from error

    @server.resource("agent-recall://awareness", mime_type=_MARKDOWN)
    def awareness() -> str:
        """The strongest insights of all projects."""
        with opened() as memory:
            return api.fence(layers_api.read_awareness(memory).card())

    @server.resource("agent-recall://awareness/state", mime_type="application/json")
    def awareness_state() -> str:
        """Awareness as data, with each insight's confirmations and trend."""
        with opened() as memory:
            state = json.dumps(
                layers_api.read_awareness_state(memory).to_dict(), ensure_ascii=False, indent="\t"
            )
            return state.translate(_ESCAPED_MARKS)

    @server.resource("agent-recall://{project}/index", mime_type=_MARKDOWN)
    def journal_index(project: str) -> str:
        """A project's newest journal entries."""
        with opened(project) as memory:
            return api.fence(layers_api.journal_list(memory, _INDEX_LENGTH).card())

    @server.resource("agent-recall://{project}/{date}", mime_type=_MARKDOWN)
    def journal_day(project: str, date: str) -> str:
        """A project's journal of one day: YYYY-MM-DD, or `latest`."""
        with opened(project) as memory:
            return api.fence(layers_api.journal_read(memory, date).card())
