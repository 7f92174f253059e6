"""Rules, their guards and their measures."""

from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.guards.teaching import GUARD_FORMAT, GUARD_SYNTAX
from agent_recall_rules.ledger.measures import Rate
from agent_recall_rules.operations.corrections import (
    correct,
    corrections_confirm,
    corrections_confirm_many,
    corrections_edit,
    corrections_list,
    corrections_promote,
    corrections_retract,
    corrections_retract_many,
    corrections_show,
)
from agent_recall_rules.operations.exchange import Synced, corrections_export, corrections_sync
from agent_recall_rules.operations.exchange_import import RulesImported, corrections_import
from agent_recall_rules.operations.oversight import (
    Pause,
    StopLog,
    Unsettled,
    corrections_log,
    corrections_unsettled,
    pause,
)
from agent_recall_rules.operations.predict import Prediction, predict_loo
from agent_recall_rules.operations.reflect import Reflection, reflect
from agent_recall_rules.operations.replay import Replay
from agent_recall_rules.operations.results import Correction, Corrections
from agent_recall_rules.operations.stats import Stats, stats
from agent_recall_rules.operations.trials import ActionCheck, check_action, corrections_replay
from agent_recall_rules.operations.undo import Undone, undo

__all__ = [
    "GUARD_FORMAT",
    "GUARD_SYNTAX",
    "ActionCheck",
    "Correction",
    "Corrections",
    "Guard",
    "Pause",
    "Prediction",
    "Rate",
    "Reflection",
    "Replay",
    "RulesImported",
    "Stats",
    "StopLog",
    "Synced",
    "Undone",
    "Unsettled",
    "check_action",
    "correct",
    "corrections_confirm",
    "corrections_confirm_many",
    "corrections_edit",
    "corrections_export",
    "corrections_import",
    "corrections_list",
    "corrections_log",
    "corrections_promote",
    "corrections_replay",
    "corrections_retract",
    "corrections_retract_many",
    "corrections_show",
    "corrections_sync",
    "corrections_unsettled",
    "pause",
    "predict_loo",
    "reflect",
    "stats",
    "undo",
]
