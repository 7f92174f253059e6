"""Looks a client up among the plugins."""

from agent_recall_core.api import InputError, Store
from agent_recall_core.plugins import Client


def find_client(store: Store, name: str) -> Client:
    clients: list[Client] = store.plugins.collect("clients")
    for client in clients:
        if client.name == name:
            return client
    known = ", ".join(sorted(client.name for client in clients))
    raise InputError(f"There is no adapter for the client {name!r}. Use one of: {known}.")
