"""Tells the user, once on each machine, that sessions are kept."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.loop import Reply, Session
from agent_recall_core.store import files, layout
from agent_recall_rules import settings

if TYPE_CHECKING:
    from agent_recall_core.memory import Memory

_STAY = "They stay on this machine; the journal, which lists your requests, is synced if you set that up"
_ANNOUNCED = f"{layout.LOCAL}/exchanges-announced"


def exchanges_notice(memory: Memory) -> str:
    """Say what is kept of each session, and how to stop that. Empty if nothing is kept."""
    return _notice(settings.of(memory))


def _notice(chosen: settings.Settings) -> str:
    if not chosen.keeps_exchanges:
        return ""
    where = _STAY if chosen.exchanges == "local" else "You have chosen to share them"
    return (
        "AgentRecall keeps each turn of your sessions: your words, the agent's final reply, "
        f"and the commands, files and commits, with secrets redacted. {where}. "
        "To stop this: agent-recall config exchanges off --global"
    )


def on_session_start(session: Session) -> Reply:
    marker, text = os.path.join(session.root, _ANNOUNCED), _notice(settings.in_session(session))
    # Nobody reads a script's session, and a session must not create the store just to say this.
    if (
        not text
        or session.event.is_headless
        or os.path.exists(marker)
        or not os.access(session.root, os.W_OK)
    ):
        return Reply()
    files.write(marker, b"", durable=False)
    return Reply(notice=text)
