"""Rules, their guards and their measures."""

from agent_recall_core.corrections.measures import Rate
from agent_recall_core.guards.guard import GUARD_SYNTAX, Guard
from agent_recall_core.operations.rules.corrections import (
    Correction,
    Corrections,
    correct,
    corrections_confirm,
    corrections_edit,
    corrections_list,
    corrections_promote,
    corrections_retract,
    corrections_show,
)
from agent_recall_core.operations.rules.exchange import (
    RulesImported,
    Synced,
    corrections_export,
    corrections_import,
    corrections_sync,
)
from agent_recall_core.operations.rules.predict import Prediction, predict_loo
from agent_recall_core.operations.rules.reflect import Reflection, reflect
from agent_recall_core.operations.rules.stats import Stats, stats
from agent_recall_core.operations.rules.trials import ActionCheck, Replay, check_action, corrections_replay

__all__ = [
    "GUARD_SYNTAX",
    "ActionCheck",
    "Correction",
    "Corrections",
    "Guard",
    "Prediction",
    "Rate",
    "Reflection",
    "Replay",
    "RulesImported",
    "Stats",
    "Synced",
    "check_action",
    "correct",
    "corrections_confirm",
    "corrections_edit",
    "corrections_export",
    "corrections_import",
    "corrections_list",
    "corrections_promote",
    "corrections_replay",
    "corrections_retract",
    "corrections_show",
    "corrections_sync",
    "predict_loo",
    "reflect",
    "stats",
]
