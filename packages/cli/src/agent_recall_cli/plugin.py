"""Registers the built-in clients."""

from agent_recall_core.plugins import Client, hookimpl


@hookimpl(trylast=True)  # So that another plugin's client of the same name takes the place of ours.
def clients() -> list[Client]:
    from agent_recall_cli.clients.table import HOSTS

    return list(HOSTS)
