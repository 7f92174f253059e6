"""AgentRecall for Python programs."""

from agent_recall_core import __version__
from agent_recall_core.api import (
    AgentRecallError,
    ConflictError,
    InputError,
    NotFoundError,
    StoreError,
)
from agent_recall_layers.api import Insight
from agent_recall_sdk._clients import AgentRecall, AsyncAgentRecall
from agent_recall_sdk._in_memory import InMemory

__all__ = [
    "AgentRecall",
    "AgentRecallError",
    "AsyncAgentRecall",
    "ConflictError",
    "InMemory",
    "InputError",
    "Insight",
    "NotFoundError",
    "StoreError",
    "__version__",
]
