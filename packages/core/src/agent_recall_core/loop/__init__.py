"""The correction loop as hooks drive it, the same for every client.

This is public, and apart from the rest of the API so that a hook loads only what its event needs.
"""

from agent_recall_core.loop.dispatch import record_failure, respond
from agent_recall_core.loop.messages import HookEvent, Reply
from agent_recall_rules.guards.call import ToolCall

__all__ = ["HookEvent", "Reply", "ToolCall", "record_failure", "respond"]
