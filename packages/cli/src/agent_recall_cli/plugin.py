"""Registers the built-in client adapters."""

from agent_recall_cli.clients.claude_code import ClaudeCode
from agent_recall_core.plugins import Client, hookimpl


@hookimpl
def clients() -> list[Client]:
    return [ClaudeCode()]
