"""The start and the end of a session."""

import os

from agent_recall_core.types.events import Reply
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.team import FOLDER, trust_file


def on_start(session: Session) -> Reply:
    if session.event.task_follows:
        session.note("task_follows", True)
    lines, top = session.agents_changes(), session.place.top
    if session.event.kind == "session_start" and top and _has_team_rules(session):
        from agent_recall_rules.team import news

        lines += news.lines(session.root, session.place.slug, top)
    return Reply(notice="\n".join(lines))


def _has_team_rules(session: Session) -> bool:
    """In this checkout, or trusted in another."""
    paths = (os.path.join(session.place.top, FOLDER), trust_file(session.root, session.place.slug))
    return any(map(os.path.exists, paths))


def on_end(session: Session) -> Reply:
    from agent_recall_rules.handlers import feedback, turn

    turn.settle_questions(session)
    feedback.read(session)
    _drop_noticed(session)
    return Reply()


def _drop_noticed(session: Session) -> None:
    """What the agent passed over ends with its session, or after a day if no hook saw that end."""
    own = session.event.session or "unknown"
    for rule in session.snapshot_of(session.place.slug).rules():
        if rule.status == "candidate" and rule.session and (rule.session == own or rule.is_expired):
            with session.memory.store.storage.lock():
                session.memory.store.delete(rule.path)
