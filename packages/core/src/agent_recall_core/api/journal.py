"""The journal, alignment and the projects."""

from agent_recall_core.operations.conflicts import Settled, settle
from agent_recall_core.operations.projects import (
    ProjectChosen,
    ProjectMoved,
    Projects,
    journal_projects,
    projects_link,
    projects_merge,
    projects_rename,
    projects_separate,
)
from agent_recall_layers.alignment.contradictions import Contradiction
from agent_recall_layers.alignment.operations import (
    AlignmentChecked,
    Nudged,
    Superseded,
    alignment_check,
    nudge,
    supersede,
)
from agent_recall_layers.journal.entries import JournalEntry
from agent_recall_layers.journal.files import SECTIONS as JOURNAL_SECTIONS
from agent_recall_layers.journal.reading import (
    ColdStart,
    JournalList,
    JournalText,
    journal_cold_start,
    journal_list,
    journal_read,
    journal_search,
)
from agent_recall_layers.journal.state import JournalState, journal_state
from agent_recall_layers.journal.upkeep import (
    JournalArchived,
    JournalMerged,
    RolledUp,
    journal_archive,
    journal_merge,
    journal_rollup,
)
from agent_recall_layers.journal.writing import JournalWritten, journal_capture, journal_write
from agent_recall_layers.sessions.board import Picked, ProjectStatus, project_pick, project_status
from agent_recall_layers.sessions.saveall import AllSaved, Sessions, saveall, sessions
from agent_recall_layers.sessions.synthesize import Synthesis, context_synthesize

__all__ = [
    "JOURNAL_SECTIONS",
    "AlignmentChecked",
    "AllSaved",
    "ColdStart",
    "Contradiction",
    "JournalArchived",
    "JournalEntry",
    "JournalList",
    "JournalMerged",
    "JournalState",
    "JournalText",
    "JournalWritten",
    "Nudged",
    "Picked",
    "ProjectChosen",
    "ProjectMoved",
    "ProjectStatus",
    "Projects",
    "RolledUp",
    "Sessions",
    "Settled",
    "Superseded",
    "Synthesis",
    "alignment_check",
    "context_synthesize",
    "journal_archive",
    "journal_capture",
    "journal_cold_start",
    "journal_list",
    "journal_merge",
    "journal_projects",
    "journal_read",
    "journal_rollup",
    "journal_search",
    "journal_state",
    "journal_write",
    "nudge",
    "project_pick",
    "project_status",
    "projects_link",
    "projects_merge",
    "projects_rename",
    "projects_separate",
    "saveall",
    "sessions",
    "settle",
    "supersede",
]
