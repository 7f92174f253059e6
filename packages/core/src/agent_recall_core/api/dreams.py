"""Consolidation, and its reports."""

from agent_recall_core.store.failures import record as note_failure
from agent_recall_layers.dream.findings import DreamNote
from agent_recall_layers.dream.operations import (
    DreamReport,
    DreamReports,
    Dreamt,
    dream,
    dream_reports,
    dream_warning,
    expect_dreams,
)

__all__ = [
    "DreamNote",
    "DreamReport",
    "DreamReports",
    "Dreamt",
    "dream",
    "dream_reports",
    "dream_warning",
    "expect_dreams",
    "note_failure",
]
