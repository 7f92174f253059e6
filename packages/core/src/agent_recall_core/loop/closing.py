"""The end of a session."""

import os
import time

from agent_recall_core import clock
from agent_recall_core.loop.messages import Reply
from agent_recall_core.loop.session import Session
from agent_recall_core.store import files, layout
from agent_recall_rules.handlers import listening, stops

_NOTES_KEPT_DAYS = 60


def end_session(session: Session) -> Reply:
    stops.settle_questions(session)
    listening.hear_feedback(session)
    _drop_noticed(session)
    if session.settings.capture and listening.transcript_size(session):
        from agent_recall_layers.journal.from_transcript import journal_session

        journal_session(
            session.memory,
            session.event.session or session.event.transcript,
            listening.turns(session, session.notes.last("unheard_to", 0)),
        )
    _prune_notes(os.path.join(session.root, layout.SESSIONS))
    return Reply()


def _drop_noticed(session: Session) -> None:
    """What the agent passed over ends with its session, or after a day if no hook saw that end."""
    own = session.event.session or "unknown"
    for rule in session.all_rules():
        if rule.status == "candidate" and rule.session and (rule.session == own or rule.is_expired):
            with session.memory.store.storage.lock():
                session.memory.store.delete(rule.path)


def _prune_notes(folder: str) -> None:
    oldest = time.time() - _NOTES_KEPT_DAYS * clock.DAY
    for name in files.names_in(folder):
        path = os.path.join(folder, name)
        try:
            if os.path.getmtime(path) < oldest:
                files.remove(path)
        except OSError:
            continue  # A parallel session was first.
