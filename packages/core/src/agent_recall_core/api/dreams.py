"""Consolidation, and its reports."""

from agent_recall_core.dreaming.findings import DreamNote
from agent_recall_core.operations.dream import (
    DreamReport,
    DreamReports,
    Dreamt,
    dream,
    dream_reports,
    dream_warning,
    expect_dreams,
)
from agent_recall_core.store.failures import record as note_failure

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
