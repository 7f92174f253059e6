"""The records, plugin hooks and operations of AgentRecall.

Four modules are public. They are apart because hooks have no time to import what they do not use:

- `agent_recall_core.api`: the store, the operations and their results
- `agent_recall_core.plugins`: what a plugin needs
- `agent_recall_core.loop`: an agent's events, for client adapters and handlers
- `agent_recall_core.testing`: contract tests for plugin authors
"""

__version__ = "0.1.0"
NAMESPACE = "agent_recall"
"""The name of the hooks for pluggy, and of the plugins' entry-point group."""
