"""Adds `agent-recall mcp`."""

from agent_recall_core.plugins import Command, hookimpl


@hookimpl
def commands() -> list[Command]:
    from agent_recall_mcp.main import serve

    return [Command("mcp", serve)]
