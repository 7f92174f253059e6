"""Awareness, insight recall, digests and feedback."""

from agent_recall_core.operations.briefing import BRIEFING_BUDGET
from agent_recall_core.operations.feedback import Rated, feedback
from agent_recall_core.text.tokens import estimate_tokens
from agent_recall_layers.awareness.operations import (
    AwarenessRolledUp,
    AwarenessState,
    AwarenessText,
    AwarenessUpdated,
    awareness_rollup,
    awareness_update,
    read_awareness,
    read_awareness_state,
)
from agent_recall_layers.awareness.recall_insight import InsightMatch, InsightsRecalled, recall_insight
from agent_recall_layers.awareness.strength import Compound, Standing
from agent_recall_layers.digests.operations import (
    digest_invalidate,
    digest_list,
    digest_read,
    digest_recall,
    digest_store,
)
from agent_recall_layers.digests.results import (
    Digest,
    DigestInvalidated,
    DigestList,
    DigestMatch,
    DigestsRecalled,
    DigestStored,
    DigestSummary,
)

__all__ = [
    "BRIEFING_BUDGET",
    "AwarenessRolledUp",
    "AwarenessState",
    "AwarenessText",
    "AwarenessUpdated",
    "Compound",
    "Digest",
    "DigestInvalidated",
    "DigestList",
    "DigestMatch",
    "DigestStored",
    "DigestSummary",
    "DigestsRecalled",
    "InsightMatch",
    "InsightsRecalled",
    "Rated",
    "Standing",
    "awareness_rollup",
    "awareness_update",
    "digest_invalidate",
    "digest_list",
    "digest_read",
    "digest_recall",
    "digest_store",
    "estimate_tokens",
    "feedback",
    "read_awareness",
    "read_awareness_state",
    "recall_insight",
]
