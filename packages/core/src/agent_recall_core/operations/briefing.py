"""Has the layers compose a briefing, for `session_start` and for the hook."""

from contextlib import suppress
from typing import Any

from agent_recall_core import projects
from agent_recall_core.errors import StoreError
from agent_recall_core.layer import ask_layers
from agent_recall_core.layer.briefing import BriefingDraft
from agent_recall_core.memory import READERS_WAIT, Memory, Store


def compose(memory: Memory, context: str = "", session: str = "") -> dict[str, Any]:
    store = memory.store
    store.catch_up()
    with suppress(StoreError), store.reporting("finding the project"):
        if projects.finder(store.plugins).has_changed(memory.place):
            # Writing notes where the checkout is now, so that a session that saves nothing counts too.
            with memory.writing():
                pass
    store.index.refresh(within=READERS_WAIT)
    draft = BriefingDraft(memory, task=context, session=session)
    if not memory.place.found:
        draft.add_list("projects", known_projects(store), characters=200, most=12)
    ask_layers(store, lambda layer: layer.brief(memory, draft), reverse=True)
    return draft.finish()


def known_projects(store: Store) -> list[str]:
    """The most recently active first."""
    return list(dict.fromkeys([*store.index.last_activity(), *projects.listed(store.root)]))
