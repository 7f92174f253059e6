"""AgentRecall for Python programs."""

from agent_recall_core import __version__
from agent_recall_core.api import AgentRecallError, InputError, Insight, NotFoundError, StoreError
from agent_recall_sdk._clients import AgentRecall, AsyncAgentRecall

__all__ = [
    "AgentRecall",
    "AgentRecallError",
    "AsyncAgentRecall",
    "InputError",
    "Insight",
    "NotFoundError",
    "StoreError",
    "__version__",
]
