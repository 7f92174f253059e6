"""What the next briefing would say about dreams."""

from agent_recall_core.dreaming import state
from agent_recall_core.memory import Memory


def dream_warning(memory: Memory) -> str:
    """Say that the last dream failed, or that the nightly one is overdue. Empty when all is well."""
    return state.warning(memory.store.root)
