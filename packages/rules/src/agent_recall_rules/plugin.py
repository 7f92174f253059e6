"""What `agent-recall-rules` registers. Each part is imported on first use, to keep hooks quick."""

from __future__ import annotations

from agent_recall_core.plugins import hookimpl
from agent_recall_core.quick_typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_recall_core.loop import Reply, Session


@hookimpl
def handle_event(session: Session) -> Reply:
    from agent_recall_rules import handlers

    return handlers.handle(session)


@hookimpl
def operations() -> dict[str, str]:
    from agent_recall_rules.api import NAMES

    return NAMES
