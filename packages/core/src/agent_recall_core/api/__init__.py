"""The store, the operations and their results."""

from agent_recall_core.api import awareness, journal, palace, procedures
from agent_recall_core.api.awareness import *  # noqa: F403
from agent_recall_core.api.journal import *  # noqa: F403
from agent_recall_core.api.palace import *  # noqa: F403
from agent_recall_core.api.procedures import *  # noqa: F403
from agent_recall_core.corrections.measures import Rate
from agent_recall_core.errors import AgentRecallError, InputError, NotFoundError, StoreError
from agent_recall_core.guards.guard import GUARD_SYNTAX, Guard
from agent_recall_core.index.passages import Passage, Query, Ranking
from agent_recall_core.kinds import KINDS
from agent_recall_core.layers.insights import Insight
from agent_recall_core.memory import Memory, Store
from agent_recall_core.operations.briefing import Briefing, session_start
from agent_recall_core.operations.check import Checked, check
from agent_recall_core.operations.configure import Configuration, config
from agent_recall_core.operations.doctor import Diagnosis, Fault, doctor
from agent_recall_core.operations.forget import Forgotten, forget
from agent_recall_core.operations.importing import Bootstrapped, bootstrap
from agent_recall_core.operations.recall import Hit, Recalled, recall
from agent_recall_core.operations.remember import Remembered, remember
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
from agent_recall_core.operations.session_end import SessionSaved, session_end
from agent_recall_core.operations.status import Board, status
from agent_recall_core.records import Event, Record
from agent_recall_core.results import Result
from agent_recall_core.store.files import decode as decode_text
from agent_recall_core.store.files import write as write_atomically
from agent_recall_core.text.fence import fence
from agent_recall_core.text.redact import redact

__all__ = [
    "GUARD_SYNTAX",
    "KINDS",
    "ActionCheck",
    "AgentRecallError",
    "Board",
    "Bootstrapped",
    "Briefing",
    "Checked",
    "Configuration",
    "Correction",
    "Corrections",
    "Diagnosis",
    "Event",
    "Fault",
    "Forgotten",
    "Guard",
    "Hit",
    "InputError",
    "Insight",
    "Memory",
    "NotFoundError",
    "Passage",
    "Prediction",
    "Query",
    "Ranking",
    "Rate",
    "Recalled",
    "Record",
    "Reflection",
    "Remembered",
    "Replay",
    "Result",
    "RulesImported",
    "SessionSaved",
    "Stats",
    "Store",
    "StoreError",
    "Synced",
    "bootstrap",
    "check",
    "check_action",
    "config",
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
    "decode_text",
    "doctor",
    "fence",
    "forget",
    "predict_loo",
    "recall",
    "redact",
    "reflect",
    "remember",
    "session_end",
    "session_start",
    "stats",
    "status",
    "write_atomically",
]
__all__ += procedures.__all__
__all__ += awareness.__all__
__all__ += palace.__all__
__all__ += journal.__all__
