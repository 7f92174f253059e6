"""The store, the operations and their results: core's own, and those of every installed plugin.

Each name is imported on first use. A type checker knows core's names here, and a plugin's in its own `api`.
"""

from typing import TYPE_CHECKING, Any

from agent_recall_core import exports

_NAMES = exports.declared_in(__file__)

if TYPE_CHECKING:
    from agent_recall_core.errors import (
        AgentRecallError as AgentRecallError,
        ConflictError as ConflictError,
        InputError as InputError,
        NotFoundError as NotFoundError,
        StoreError as StoreError,
    )
    from agent_recall_core.kinds import KINDS as KINDS
    from agent_recall_core.layer.briefing import BriefingDraft as BriefingDraft
    from agent_recall_core.layer.forget_plan import ForgetPlan as ForgetPlan
    from agent_recall_core.layer.remembered import NewMemory as NewMemory, Remembered as Remembered
    from agent_recall_core.memory import Memory as Memory, Store as Store
    from agent_recall_core.operations.forget import Forgotten as Forgotten, forget as forget
    from agent_recall_core.operations.recall import Hit as Hit, Recalled as Recalled, recall as recall
    from agent_recall_core.operations.remember import remember as remember
    from agent_recall_core.operations.session_start import (
        Briefing as Briefing,
        session_start as session_start,
    )
    from agent_recall_core.records import Event as Event, Record as Record
    from agent_recall_core.results import Contradiction as Contradiction, Result as Result
    from agent_recall_core.store.files import decode_text as decode_text, write_atomically as write_atomically
    from agent_recall_core.store.lock import FileLock as FileLock
    from agent_recall_core.text.fence import fence as fence
    from agent_recall_core.text.redact import redact as redact
    from agent_recall_core.types.search import Passage as Passage, Query as Query, Ranking as Ranking


def __getattr__(name: str) -> Any:
    if name == "__all__" or not (name in _NAMES or name.startswith("_")):
        _add_plugins_names()
    return exports.load(__name__, name, _NAMES)


def __dir__() -> list[str]:
    _add_plugins_names()
    return sorted(_NAMES)


def _add_plugins_names() -> None:
    from agent_recall_core.memory import Store

    for offered in Store().plugins.answers("operations"):
        _NAMES.update({name: module for name, module in offered.items() if name not in _NAMES})
