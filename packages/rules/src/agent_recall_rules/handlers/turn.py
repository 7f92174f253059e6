"""A turn: from a prompt of the user's to the answer that is let go.

What the prompt lifts lasts that long. Each stop in it is kept on record, with what came of it.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from agent_recall_core import clock
from agent_recall_core.loop.notes import TURN, TURN_END
from agent_recall_core.store import files
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import stop_log

_LONGEST_REPLY = 50_000


class Stop(NamedTuple):
    id: str
    rule: str
    kind: str
    """`denied`, `asked` or `held`."""
    call: str
    """The call's identity."""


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


def record_stops(session: Session, stops: Sequence[Stop], call: str) -> bool:
    """`call` is shown in the log. Returns whether the session can remember these stops."""
    event = session.event
    about = {
        "at": clock.now(),
        "project": session.place.slug,
        "session": event.session,
        "client": event.client,
    }
    is_noted = session.note("stops", stops)
    session.note("recent", [stop.rule for stop in stops])
    rows = []
    for stop in stops:
        outcome = "prevented" if stop.kind == "denied" else "pending"
        if stop.kind == "denied":
            session.log(outcome, [stop.rule], stop.id)
        rows.append(
            {"stop": stop.id, "rule": stop.rule, **about, "call": session.mask(call), "outcome": outcome}
        )
    _log(session, rows)
    return is_noted


def stops_since_prompt(session: Session) -> list[Stop]:
    return [Stop(*stop) for listed in session.notes.all("stops", since=(TURN,)) for stop in listed]


def unsettled_stops(session: Session) -> list[Stop]:
    settled = session.notes.all("settled", since=(TURN,))
    return [
        stop for stop in dict.fromkeys(stops_since_prompt(session)) if [stop.id, stop.rule] not in settled
    ]


def settle(session: Session, stops: Sequence[Stop], outcome: str) -> None:
    """`prevented`, `overruled` and `recurred` are counted. `approved` is consent, which proves nothing."""
    for stop in stops:
        session.note("settled", [stop.id, stop.rule])
        if outcome == "overruled":  # It is taken off the count of those prevented, so it must be on it.
            session.log("prevented", [stop.rule], stop.id)
        if outcome != "approved":
            session.log(outcome, [stop.rule], stop.id)
    _log(session, [{"stop": stop.id, "rule": stop.rule, "outcome": outcome} for stop in stops])


def settle_questions(session: Session) -> None:
    """A call that was put to the user and never ran was prevented."""
    settle(session, [stop for stop in unsettled_stops(session) if stop.kind == "asked"], "prevented")


def _log(session: Session, rows: list[dict[str, str]]) -> None:
    try:
        if rows:
            stop_log.append(session.root, rows)
    except OSError as error:
        session.report("logging a stop", error)


def _mark(session: Session, name: str) -> None:
    try:
        if session.note(name, session.event.turn):
            session.activity.append([("turn", "", "")], is_prompt=name == TURN)
    except OSError as error:
        session.report("keeping session notes", error)
