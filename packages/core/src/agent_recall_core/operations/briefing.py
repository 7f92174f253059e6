"""Has the layers compose a briefing, for `session_start` and for the hook."""

from typing import Any

from agent_recall_core.layer import ask_layers
from agent_recall_core.layer.briefing import BriefingDraft
from agent_recall_core.memory import READERS_WAIT, Memory


def compose(memory: Memory, context: str = "", session: str = "") -> dict[str, Any]:
    store = memory.store
    store.catch_up()
    store.index.refresh(within=READERS_WAIT)
    draft = BriefingDraft(memory, task=context, session=session)
    ask_layers(store, lambda layer: layer.brief(memory, draft), reverse=True)
    return draft.finish()
