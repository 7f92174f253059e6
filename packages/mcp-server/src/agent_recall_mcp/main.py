"""The `agent-recall-mcp` program."""

import argparse
import os
import sys
from typing import Annotated

from agent_recall_core import __version__
from agent_recall_core.api import AgentRecallError, Memory, Store
from agent_recall_layers.stdout import reserve_stdout

DEFAULT_PORT = 8747
_FULL = "Add the digest, board, skill, rule and other tools."
_LEGACY = "Add the 21 subsystem tools."
_HTTP = (
    "Serve on 127.0.0.1 instead, to clients that send the token: $AGENT_RECALL_MCP_TOKEN, "
    "or a random one that is printed."
)
_PORT = "The port for HTTP. 0 takes a free one."


def main() -> None:
    parser = argparse.ArgumentParser(prog="agent-recall-mcp", description="Serve AgentRecall over MCP.")
    parser.add_argument(
        "--root", metavar="DIR", help="The store. Default: $AGENT_RECALL_ROOT, else ~/.agent-recall."
    )
    parser.add_argument(
        "--project", metavar="NAME", help="The project. Default: that of the working directory."
    )
    parser.add_argument("--full", action="store_true", help=_FULL)
    parser.add_argument("--legacy", action="store_true", help=_LEGACY)
    parser.add_argument("--http", action="store_true", help=_HTTP)
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help=f"{_PORT} Default: %(default)s.")
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args()
    reserve_stdout()
    try:
        memory = Memory(Store(options.root), options.project, os.environ.get("CLAUDE_PROJECT_DIR"))
        serve(memory, full=options.full, legacy=options.legacy, http=options.http, port=options.port)
    except AgentRecallError as error:
        sys.exit(f"agent-recall-mcp: {error}")


def serve(
    memory: Memory,
    full: Annotated[bool, _FULL] = False,
    legacy: Annotated[bool, _LEGACY] = False,
    http: Annotated[bool, _HTTP] = False,
    port: Annotated[int, _PORT] = DEFAULT_PORT,
) -> None:
    """Serve this store over MCP: five tools, on stdio."""
    from agent_recall_mcp.broken_text import mend_stdin
    from agent_recall_mcp.server import build

    reserve_stdout()  # Under `agent-recall mcp` it is lent to this command, and leads to the client.
    server = build(memory, full=full, legacy=legacy)
    if http:
        from agent_recall_mcp import loopback

        loopback.run(server, port)
    else:
        mend_stdin()
        server.run()
