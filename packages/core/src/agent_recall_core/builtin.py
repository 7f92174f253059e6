"""What core itself registers. Each part is imported on first use, to keep hooks quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agent_recall_core.plugins import hookimpl

if TYPE_CHECKING:
    from agent_recall_core.loop import Reply, Session
    from agent_recall_core.types.contracts import Storage


@hookimpl(trylast=True)
def open_storage(root: str, patience: float) -> Storage:
    from agent_recall_core.store.markdown import MarkdownStorage

    return MarkdownStorage(root, patience)


@hookimpl(specname="handle_event", events=["session_start", "subagent_start"], tryfirst=True)
def brief(session: Session) -> Reply:
    from agent_recall_core.loop import briefing

    return briefing.brief(session)


@hookimpl(specname="handle_event", events=["session_end"], trylast=True)
def prune_notes(session: Session) -> None:
    from agent_recall_core.loop import notes

    notes.prune(session.root)
