"""The `agent-recall-mcp` program."""

import argparse
import os
import sys
from contextlib import redirect_stdout

from agent_recall_core import __version__
from agent_recall_core.api import AgentRecallError, Memory, Store

DEFAULT_PORT = 8747


def main() -> None:
    parser = argparse.ArgumentParser(prog="agent-recall-mcp", description="Serve AgentRecall over MCP.")
    parser.add_argument(
        "--root", metavar="DIR", help="the store (default: $AGENT_RECALL_ROOT, else ~/.agent-recall)"
    )
    parser.add_argument(
        "--project", metavar="NAME", help="the project (default: that of the working directory)"
    )
    parser.add_argument(
        "--full", action="store_true", help="add the digest, board, skill, rule and other tools"
    )
    parser.add_argument("--legacy", action="store_true", help="add the 21 subsystem tools")
    parser.add_argument(
        "--http",
        action="store_true",
        help="serve on 127.0.0.1 to clients with the token ($AGENT_RECALL_MCP_TOKEN, else random)",
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="for --http; 0 takes a free one (default: %(default)s)"
    )
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args()
    try:
        with redirect_stdout(sys.stderr):  # A plugin may print when it is imported.
            memory = Memory(Store(options.root), options.project, os.environ.get("CLAUDE_PROJECT_DIR"))
        serve(memory, options.full, options.legacy, options.http, options.port)
    except AgentRecallError as error:
        sys.exit(f"agent-recall-mcp: {error}")


def serve(
    memory: Memory, full: bool = False, legacy: bool = False, http: bool = False, port: int = DEFAULT_PORT
) -> None:
    """Serve this store over MCP, on stdio.

    `--full` and `--legacy` add to the five default tools. `--http` serves on 127.0.0.1 at `--port` instead,
    to clients that send the token: $AGENT_RECALL_MCP_TOKEN, or a random one that is printed.
    """
    from agent_recall_mcp.server import build

    with redirect_stdout(sys.stderr):
        server = build(memory, full, legacy)
    if http:
        from agent_recall_mcp import loopback

        loopback.run(server, port)
        return
    with redirect_stdout(sys.__stdout__):
        server.run()
