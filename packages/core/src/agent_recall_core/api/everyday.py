"""Sessions, saving, forgetting and upkeep."""

from agent_recall_bootstrap.operations import Bootstrapped, bootstrap
from agent_recall_core.operations.briefing import Briefing, session_start
from agent_recall_core.operations.configure import Configuration, config
from agent_recall_core.operations.doctor import Diagnosis, Fault, doctor
from agent_recall_core.operations.forget import Affected, Forgotten, forget
from agent_recall_core.operations.remember import Remembered, remember
from agent_recall_layers.alignment.check import Checked, check
from agent_recall_layers.awareness.insights import Insight
from agent_recall_layers.sessions.board import Board, status
from agent_recall_layers.sessions.session_end import SessionSaved, session_end

__all__ = [
    "Affected",
    "Board",
    "Bootstrapped",
    "Briefing",
    "Checked",
    "Configuration",
    "Diagnosis",
    "Fault",
    "Forgotten",
    "Insight",
    "Remembered",
    "SessionSaved",
    "bootstrap",
    "check",
    "config",
    "doctor",
    "forget",
    "remember",
    "session_end",
    "session_start",
    "status",
]
