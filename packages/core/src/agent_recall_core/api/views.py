"""Summaries of a whole store, and what else a page that shows one needs."""

from agent_recall_core.operations.activity import ActiveDay, Activity, activity
from agent_recall_core.operations.browsing import Listed, Listing, WholeMemory, browse, read_memory
from agent_recall_core.operations.scope import in_project, project_names
from agent_recall_layers.palace.map import MappedLink, MappedRoom, PalaceMap, palace_map
from agent_recall_layers.sessions.extract import project_extract
from agent_recall_rules.operations.editing import editing_rule, rule_version
from agent_recall_rules.operations.track_record import (
    TrackedRule,
    TrackRecord,
    VerdictDay,
    Verdicts,
    track_record,
)

__all__ = [
    "ActiveDay",
    "Activity",
    "Listed",
    "Listing",
    "MappedLink",
    "MappedRoom",
    "PalaceMap",
    "TrackRecord",
    "TrackedRule",
    "VerdictDay",
    "Verdicts",
    "WholeMemory",
    "activity",
    "browse",
    "editing_rule",
    "in_project",
    "palace_map",
    "project_extract",
    "project_names",
    "read_memory",
    "rule_version",
    "track_record",
]
