"""The store, its types, and recall."""

from agent_recall_core.errors import AgentRecallError, ConflictError, InputError, NotFoundError, StoreError
from agent_recall_core.index.passages import Passage, Query
from agent_recall_core.kinds import KINDS
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.recall import Hit, Recalled, recall
from agent_recall_core.records import Event, Record
from agent_recall_core.results import Result
from agent_recall_core.retrieval.fusion import Ranking
from agent_recall_core.stdout import reserve_stdout
from agent_recall_core.store.files import decode as decode_text
from agent_recall_core.store.files import write as write_atomically
from agent_recall_core.text.fence import fence
from agent_recall_core.text.redact import redact

__all__ = [
    "KINDS",
    "AgentRecallError",
    "ConflictError",
    "Event",
    "Hit",
    "InputError",
    "Memory",
    "NotFoundError",
    "Passage",
    "Query",
    "Ranking",
    "Recalled",
    "Record",
    "Result",
    "Store",
    "StoreError",
    "decode_text",
    "fence",
    "recall",
    "redact",
    "reserve_stdout",
    "write_atomically",
]
