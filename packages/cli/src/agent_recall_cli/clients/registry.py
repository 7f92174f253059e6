"""Looks clients up among the plugins."""

from agent_recall_core.api import InputError, Store
from agent_recall_core.plugins import Client


def all_clients(store: Store) -> list[Client]:
    """One for each name: a plugin's takes the place of a built-in one."""
    by_name: dict[str, Client] = {}
    for client in store.plugins.collect("clients"):
        by_name.setdefault(client.name, client)
    return list(by_name.values())


def find_client(store: Store, name: str) -> Client:
    for client in all_clients(store):
        if client.name == name:
            return client
    raise InputError(f"There is no adapter for the client {name!r}. Use one of: {known_names(store)}.")


def known_names(store: Store) -> str:
    return ", ".join(sorted(client.name for client in all_clients(store)))
