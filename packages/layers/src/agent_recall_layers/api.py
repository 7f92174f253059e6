"""The operations on the journal and the other layers, and their results. Each is imported on first use."""

from typing import TYPE_CHECKING

from agent_recall_core import exports

NAMES = exports.declared_in(__file__)

if TYPE_CHECKING:
    from agent_recall_layers.alignment.check import Checked as Checked, check as check
    from agent_recall_layers.alignment.decision_trails import Evidence as Evidence
    from agent_recall_layers.alignment.operations import (
        AlignmentChecked as AlignmentChecked,
        Nudged as Nudged,
        Superseded as Superseded,
        alignment_check as alignment_check,
        nudge as nudge,
        supersede as supersede,
    )
    from agent_recall_layers.alignment.synthesize import (
        Synthesis as Synthesis,
        context_synthesize as context_synthesize,
    )
    from agent_recall_layers.awareness.insights import Insight as Insight
    from agent_recall_layers.awareness.operations import (
        AwarenessRolledUp as AwarenessRolledUp,
        AwarenessState as AwarenessState,
        AwarenessText as AwarenessText,
        AwarenessUpdated as AwarenessUpdated,
        awareness_rollup as awareness_rollup,
        awareness_update as awareness_update,
        read_awareness as read_awareness,
        read_awareness_state as read_awareness_state,
    )
    from agent_recall_layers.awareness.recall_insight import (
        InsightMatch as InsightMatch,
        InsightsRecalled as InsightsRecalled,
        recall_insight as recall_insight,
    )
    from agent_recall_layers.awareness.strength import Compound as Compound, RankedInsight as RankedInsight
    from agent_recall_layers.browsing import (
        ActiveDay as ActiveDay,
        WholeMemory as WholeMemory,
        activity as activity,
        browse as browse,
        read_memory as read_memory,
    )
    from agent_recall_layers.digests.operations import (
        digest_invalidate as digest_invalidate,
        digest_list as digest_list,
        digest_read as digest_read,
        digest_recall as digest_recall,
        digest_store as digest_store,
    )
    from agent_recall_layers.digests.results import (
        Digest as Digest,
        DigestInvalidated as DigestInvalidated,
        DigestList as DigestList,
        DigestMatch as DigestMatch,
        DigestsRecalled as DigestsRecalled,
        DigestStored as DigestStored,
        DigestSummary as DigestSummary,
    )
    from agent_recall_layers.dream.findings import DreamNote as DreamNote
    from agent_recall_layers.dream.operations import (
        DreamReport as DreamReport,
        DreamReports as DreamReports,
        Dreamt as Dreamt,
        dream as dream,
        dream_reports as dream_reports,
        dream_warning as dream_warning,
        expect_dreams as expect_dreams,
    )
    from agent_recall_layers.exchanges.announcement import exchanges_notice as exchanges_notice
    from agent_recall_layers.journal.entries import JournalEntry as JournalEntry
    from agent_recall_layers.journal.files import JOURNAL_SECTIONS as JOURNAL_SECTIONS
    from agent_recall_layers.journal.reading import (
        ColdStart as ColdStart,
        JournalList as JournalList,
        JournalText as JournalText,
        journal_cold_start as journal_cold_start,
        journal_list as journal_list,
        journal_read as journal_read,
        journal_search as journal_search,
    )
    from agent_recall_layers.journal.saveall import (
        AllSaved as AllSaved,
        Sessions as Sessions,
        saveall as saveall,
        sessions as sessions,
    )
    from agent_recall_layers.journal.session_end import (
        SessionSaved as SessionSaved,
        session_end as session_end,
    )
    from agent_recall_layers.journal.state import JournalState as JournalState, journal_state as journal_state
    from agent_recall_layers.journal.upkeep import (
        JournalArchived as JournalArchived,
        JournalMerged as JournalMerged,
        RolledUp as RolledUp,
        journal_archive as journal_archive,
        journal_merge as journal_merge,
        journal_rollup as journal_rollup,
    )
    from agent_recall_layers.journal.writing import (
        JournalWritten as JournalWritten,
        journal_capture as journal_capture,
        journal_write as journal_write,
    )
    from agent_recall_layers.maintenance.config import Configuration as Configuration, config as config
    from agent_recall_layers.maintenance.doctor import (
        Diagnosis as Diagnosis,
        Fault as Fault,
        doctor as doctor,
    )
    from agent_recall_layers.maintenance.plugins import (
        InstalledPlugin as InstalledPlugin,
        InstalledPlugins as InstalledPlugins,
        plugins as plugins,
    )
    from agent_recall_layers.palace.entries import (
        PalaceWritten as PalaceWritten,
        palace_write as palace_write,
    )
    from agent_recall_layers.palace.graph import (
        ConnectedRooms as ConnectedRooms,
        Edge as Edge,
        Graph as Graph,
        MappedRoom as MappedRoom,
        PalaceMap as PalaceMap,
        graph_add_edge as graph_add_edge,
        graph_connected_rooms as graph_connected_rooms,
        graph_read as graph_read,
        palace_map as palace_map,
    )
    from agent_recall_layers.palace.lessons import (
        Lesson as Lesson,
        Lessons as Lessons,
        knowledge_read as knowledge_read,
        knowledge_write as knowledge_write,
    )
    from agent_recall_layers.palace.lint import (
        Linted as Linted,
        LintIssue as LintIssue,
        palace_lint as palace_lint,
        palace_restore as palace_restore,
    )
    from agent_recall_layers.palace.pipeline import (
        CurrentPhase as CurrentPhase,
        Phase as Phase,
        PhaseOpened as PhaseOpened,
        Pipeline as Pipeline,
        pipeline_close as pipeline_close,
        pipeline_current as pipeline_current,
        pipeline_list as pipeline_list,
        pipeline_open as pipeline_open,
        pipeline_show as pipeline_show,
    )
    from agent_recall_layers.palace.reading import (
        PalaceFound as PalaceFound,
        PalaceRead as PalaceRead,
        RoomHit as RoomHit,
        RoomMemory as RoomMemory,
        palace_read as palace_read,
        palace_search as palace_search,
    )
    from agent_recall_layers.palace.room_operations import (
        AuditLog as AuditLog,
        Identity as Identity,
        Room as Room,
        Rooms as Rooms,
        palace_identity as palace_identity,
        palace_init as palace_init,
        palace_log as palace_log,
        room_create as room_create,
        room_exists as room_exists,
        room_get as room_get,
        room_list as room_list,
        room_update as room_update,
    )
    from agent_recall_layers.palace.skill_operations import (
        Skill as Skill,
        Skills as Skills,
        skill_confirm as skill_confirm,
        skill_list as skill_list,
        skill_penalise as skill_penalise,
        skill_recall as skill_recall,
        skill_write as skill_write,
    )
    from agent_recall_layers.palace.walk import DEPTHS as DEPTHS, Walk as Walk, palace_walk as palace_walk
    from agent_recall_layers.procedures import procedure as procedure
    from agent_recall_layers.projects.board import (
        Board as Board,
        Picked as Picked,
        ProjectStatus as ProjectStatus,
        project_pick as project_pick,
        project_status as project_status,
        status as status,
    )
    from agent_recall_layers.projects.extract import project_extract as project_extract
    from agent_recall_layers.projects.operations import (
        ProjectChosen as ProjectChosen,
        ProjectMoved as ProjectMoved,
        Projects as Projects,
        journal_projects as journal_projects,
        projects_link as projects_link,
        projects_merge as projects_merge,
        projects_rename as projects_rename,
        projects_separate as projects_separate,
    )
    from agent_recall_layers.search.feedback import Rated as Rated, feedback as feedback
    from agent_recall_layers.sync.settling import Settled as Settled, settle as settle
    from agent_recall_layers.sync.syncing import StoreSynced as StoreSynced, sync as sync
else:

    def __getattr__(name: str) -> object:
        return exports.load(__name__, name, NAMES)
