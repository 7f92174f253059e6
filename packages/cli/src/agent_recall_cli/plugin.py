"""Registers the built-in clients."""

from agent_recall_core.plugins import Client, hookimpl


@hookimpl
def clients() -> list[Client]:
    from agent_recall_cli.clients.table import HOSTS  # Each prompt's hook imports this module.

    return list(HOSTS)
