"""A turn: from a prompt of the user's to the answer that is let go. What the prompt lifts lasts that long."""

from typing import Any

from agent_recall_core.loop.notes import TURN, TURN_END
from agent_recall_core.store import files
from agent_recall_rules.handlers.session import Session

_LONGEST_REPLY = 50_000


def notes(session: Session, name: str) -> list[Any]:
    return session.notes.all(name, since=(TURN, TURN_END))


def is_over(session: Session) -> bool:
    return bool(session.notes.all(TURN_END, since=(TURN,)))


def begin(session: Session) -> None:
    """Text that is typed in mid-turn joins the turn under way."""
    turn = session.event.turn
    if not turn or turn != session.notes.last(TURN, "") or is_over(session):
        _mark(session, TURN)
        files.remove(session.file(".reply.jsonl"))


def end(session: Session) -> None:
    _mark(session, TURN_END)


def lifted(session: Session) -> list[str]:
    """The rules that this very turn's prompt lifted. A turn that was interrupted has no end of its own."""
    turn = session.event.turn
    if turn and session.notes.last(TURN, "") not in ("", turn) and not notes(session, "held"):
        return []
    return [rule_id for ids in notes(session, "lifted") for rule_id in ids]


def keep_reply(session: Session, reply: str, *, ending: int = _LONGEST_REPLY) -> None:
    """Until the next prompt, which may answer it."""
    import json

    from agent_recall_core.text.redact import redact

    kept = session.withhold(redact(reply[-_LONGEST_REPLY:]))[-ending:]
    line = json.dumps({"reply": kept}, ensure_ascii=False)
    try:
        files.write(session.file(".reply.jsonl"), f"{line}\n".encode(errors="replace"), durable=False)
    except OSError as error:
        session.report("keeping session notes", error)


def last_reply(session: Session) -> str:
    rows = files.json_lines(files.read_from(session.file(".reply.jsonl"), 0))
    return str(rows[0].get("reply", "")) if rows else ""


def _mark(session: Session, name: str) -> None:
    try:
        if session.note(name, session.event.turn):
            session.activity.append([("turn", "", "")], is_prompt=name == TURN)
    except OSError as error:
        session.report("keeping session notes", error)
