"""The 21 subsystem tools that `--legacy` adds. Each is the operation of the same name, as it is."""

from agent_recall_core.plugins import Tool
from agent_recall_layers import api as layers_api

_READING = (
    layers_api.palace_read,
    layers_api.palace_walk,
    layers_api.palace_search,
    layers_api.recall_insight,
    layers_api.journal_read,
    layers_api.journal_list,
    layers_api.journal_search,
    layers_api.journal_projects,
    layers_api.journal_cold_start,
    layers_api.knowledge_read,
)
_WRITING = (
    layers_api.palace_write,
    layers_api.palace_lint,
    layers_api.awareness_update,
    layers_api.journal_write,
    layers_api.journal_capture,
    layers_api.journal_state,
    layers_api.journal_archive,
    layers_api.knowledge_write,
    layers_api.alignment_check,
    layers_api.nudge,
    layers_api.context_synthesize,
)
LEGACY = (
    *(Tool(operation.__name__, operation, read_only=True) for operation in _READING),
    *(Tool(operation.__name__, operation) for operation in _WRITING),
)
