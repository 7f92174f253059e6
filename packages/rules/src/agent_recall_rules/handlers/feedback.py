"""Reads what the user typed when rejecting a call, which only the transcript holds."""

from agent_recall_core.store import files
from agent_recall_rules.handlers import transcript
from agent_recall_rules.handlers.questions import Findings
from agent_recall_rules.handlers.session import Session

_UNREAD_BYTES = 256_000


def read(session: Session) -> Findings:
    """All since the last look. Most looks end at a search of bytes."""
    findings, size = Findings(), transcript.size(session)
    if not session.settings.capture:
        if size > session.notes.last("unheard_to", 0):
            session.note("unheard_to", size)  # Turning capture on later must not reach back.
        return findings
    start = max(session.notes.last("read_to", 0), session.notes.last("unheard_to", 0))
    start = start if start <= size else 0
    unread = files.read_from(session.event.transcript, start)
    end = start + unread.rfind(b"\n") + 1
    signs = session.event.feedback_signs
    if unread and (signs is None or any(sign in unread for sign in signs)):
        from agent_recall_rules.handlers import corrections

        for turn, context in transcript.in_context(session, max(start - transcript.LOOKBACK, 0)):
            if turn and turn.kind == "feedback" and turn.offset >= start:
                corrections.process(
                    session, findings, turn.text, context._replace(rejected_tool=True), turn.id
                )
    elif len(unread) < _UNREAD_BYTES:
        return findings
    session.note("read_to", end)
    return findings
