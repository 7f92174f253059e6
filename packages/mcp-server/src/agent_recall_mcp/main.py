"""The `agent-recall-mcp` program."""

import argparse
import os
import sys
from contextlib import redirect_stdout

from agent_recall_core import __version__
from agent_recall_core.api import AgentRecallError, Memory, Store


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="agent-recall-mcp", description="Serve AgentRecall over MCP, on stdio."
    )
    parser.add_argument(
        "--root", metavar="DIR", help="the store (default: $AGENT_RECALL_ROOT, else ~/.agent-recall)"
    )
    parser.add_argument(
        "--project", metavar="NAME", help="the project (default: that of the working directory)"
    )
    parser.add_argument("--full", action="store_true", help="offer more than the five default tools")
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args()
    try:
        with redirect_stdout(sys.stderr):  # A plugin may print when it is imported.
            memory = Memory(Store(options.root), options.project, os.environ.get("CLAUDE_PROJECT_DIR"))
    except AgentRecallError as error:
        sys.exit(f"agent-recall-mcp: {error}")
    serve(memory, options.full)


def serve(memory: Memory, full: bool = False) -> None:
    """Serve this store over MCP, on stdio. --full offers more than the five default tools."""
    from agent_recall_mcp.server import build

    with redirect_stdout(sys.stderr):
        server = build(memory, full)
    with redirect_stdout(sys.__stdout__):
        server.run()
