"""The operations on rules, and their results. Each is imported on first use."""

from typing import TYPE_CHECKING

from agent_recall_core import exports

NAMES = exports.declared_in(__file__)

if TYPE_CHECKING:
    from agent_recall_rules.guards.guard import Guard as Guard
    from agent_recall_rules.guards.teaching import GUARD_SYNTAX as GUARD_SYNTAX
    from agent_recall_rules.ledger.changes import Change as Change, recording as recording
    from agent_recall_rules.operations.corrections import (
        correct as correct,
        corrections_confirm as corrections_confirm,
        corrections_confirm_many as corrections_confirm_many,
        corrections_edit as corrections_edit,
        corrections_list as corrections_list,
        corrections_promote as corrections_promote,
        corrections_retract as corrections_retract,
        corrections_retract_many as corrections_retract_many,
        corrections_show as corrections_show,
    )
    from agent_recall_rules.operations.dry_runs import (
        ActionCheck as ActionCheck,
        check_action as check_action,
        corrections_replay as corrections_replay,
    )
    from agent_recall_rules.operations.editing import (
        Draft as Draft,
        draft_edit as draft_edit,
        editing_rule as editing_rule,
        rule_version as rule_version,
    )
    from agent_recall_rules.operations.effects import Effect as Effect, watching_rules as watching_rules
    from agent_recall_rules.operations.exporting import corrections_export as corrections_export
    from agent_recall_rules.operations.importing import (
        RulesImported as RulesImported,
        corrections_import as corrections_import,
    )
    from agent_recall_rules.operations.overview import (
        Attention as Attention,
        RulesOverview as RulesOverview,
        corrections_overview as corrections_overview,
        untrusted_count as untrusted_count,
    )
    from agent_recall_rules.operations.pause import Pause as Pause, pause as pause
    from agent_recall_rules.operations.predict import Prediction as Prediction, predict_loo as predict_loo
    from agent_recall_rules.operations.rates import Rate as Rate
    from agent_recall_rules.operations.reflect import Reflection as Reflection, reflect as reflect
    from agent_recall_rules.operations.replay import Replay as Replay
    from agent_recall_rules.operations.results import Correction as Correction, Corrections as Corrections
    from agent_recall_rules.operations.review import corrections_to_review as corrections_to_review
    from agent_recall_rules.operations.scope import (
        in_checkout as in_checkout,
        in_project as in_project,
        project_names as project_names,
    )
    from agent_recall_rules.operations.stats import (
        Stats as Stats,
        TrackedRule as TrackedRule,
        TrackRecord as TrackRecord,
        VerdictDay as VerdictDay,
        Verdicts as Verdicts,
        stats as stats,
        track_record as track_record,
    )
    from agent_recall_rules.operations.stops import (
        Stop as Stop,
        StopLog as StopLog,
        corrections_log as corrections_log,
        mark_stop as mark_stop,
    )
    from agent_recall_rules.operations.syncing import Synced as Synced, corrections_sync as corrections_sync
    from agent_recall_rules.operations.team import (
        Shared as Shared,
        Trusted as Trusted,
        corrections_mute as corrections_mute,
        corrections_share as corrections_share,
        corrections_trust as corrections_trust,
    )
    from agent_recall_rules.operations.undo import Undone as Undone, undo as undo
    from agent_recall_rules.operations.unsettled import (
        Unsettled as Unsettled,
        corrections_unsettled as corrections_unsettled,
    )
    from agent_recall_rules.team.commits import stopped_lately as stopped_lately
    from agent_recall_rules.team.history import team_changes as team_changes
    from agent_recall_rules.team.report import Verified as Verified
    from agent_recall_rules.team.verify import verify as verify
else:

    def __getattr__(name: str) -> object:
        return exports.load(__name__, name, NAMES)
