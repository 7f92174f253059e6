"""The projects of a store."""

from agent_recall_core.memory import Store
from agent_recall_rules.operations.scope import listed


def known_projects(store: Store) -> list[str]:
    """The most recently active first."""
    return list(dict.fromkeys([*store.index.last_activity(), *listed(store.root)]))
