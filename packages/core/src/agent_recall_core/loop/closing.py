"""The end of a turn, and of a session."""

import os
import time

from agent_recall_core import clock
from agent_recall_core.loop import listening, tool_calls
from agent_recall_core.loop.messages import Reply
from agent_recall_core.loop.session import NOTES, Session
from agent_recall_core.store import files

_NOTES_KEPT_DAYS = 60


def end_turn(session: Session) -> Reply:
    """Never returns context: on this event it would keep the agent going."""
    tool_calls.close_turn(session)
    heard = listening.Heard([], [])
    if session.settings.capture:
        listening.catch_up(session, heard)
    elif size := listening.transcript_size(session):
        session.note("unheard_to", size)  # Turning capture on later must not reach back.
    return Reply(notice="\n".join(heard.notices))


def end_session(session: Session) -> Reply:
    end_turn(session)
    if session.settings.capture and listening.transcript_size(session):
        from agent_recall_core.operations.journal.from_transcript import journal_session

        journal_session(
            session.memory,
            session.event.session or session.event.transcript,
            listening.turns(session, session.last_note("unheard_to", 0)),
        )
    _prune_notes(os.path.join(session.root, NOTES))
    return Reply()


def _prune_notes(folder: str) -> None:
    oldest = time.time() - _NOTES_KEPT_DAYS * clock.DAY
    for name in files.names_in(folder):
        path = os.path.join(folder, name)
        try:
            if os.path.getmtime(path) < oldest:
                files.remove(path)
        except OSError:
            continue  # A parallel session was first.
