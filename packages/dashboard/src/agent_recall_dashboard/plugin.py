"""Adds `agent-recall dashboard`."""

from agent_recall_core.plugins import Command, hookimpl


@hookimpl
def commands() -> list[Command]:
    from agent_recall_dashboard.command import dashboard

    return [Command("dashboard", dashboard)]
