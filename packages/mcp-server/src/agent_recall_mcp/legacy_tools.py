"""The 21 subsystem tools that `--legacy` adds. Each is the operation of the same name, as it is."""

from agent_recall_core import api
from agent_recall_core.plugins import Tool

_READING = (
    api.palace_read,
    api.palace_walk,
    api.palace_search,
    api.recall_insight,
    api.journal_read,
    api.journal_list,
    api.journal_search,
    api.journal_projects,
    api.journal_cold_start,
    api.knowledge_read,
)
_WRITING = (
    api.palace_write,
    api.palace_lint,
    api.awareness_update,
    api.journal_write,
    api.journal_capture,
    api.journal_state,
    api.journal_archive,
    api.knowledge_write,
    api.alignment_check,
    api.nudge,
    api.context_synthesize,
)
LEGACY = (
    *(Tool(operation.__name__, operation, read_only=True) for operation in _READING),
    *(Tool(operation.__name__, operation) for operation in _WRITING),
)
