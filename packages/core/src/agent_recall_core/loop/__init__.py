"""The events of an agent's session and the answers to them, the same for every client.

This is public, and apart from the rest of the API so that a hook loads only what its event needs.
"""

from agent_recall_core.loader.manager import Plugins
from agent_recall_core.loop.dispatch import record_failure, respond
from agent_recall_core.loop.notes import Notes
from agent_recall_core.loop.session import Session
from agent_recall_core.types.events import HookEvent, Reply

__all__ = ["HookEvent", "Notes", "Plugins", "Reply", "Session", "record_failure", "respond"]
