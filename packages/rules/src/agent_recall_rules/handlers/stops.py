"""Keeps each stop on record, and settles what came of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.loop.notes import TURN
from agent_recall_rules.handlers.session import Session
from agent_recall_rules.ledger import stop_log


class Stop(NamedTuple):
    id: str
    rule: str
    kind: str
    """`denied`, `asked` or `held`."""
    call: str
    """The call's identity."""


def record(session: Session, stops: Sequence[Stop], call: str) -> bool:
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
    for stop in stops:
        if stop.kind == "denied":
            session.log("prevented", [stop.rule], stop.id)
    _log(
        session,
        ((stop, {**about, "call": session.mask(call), "outcome": _first_outcome(stop)}) for stop in stops),
    )
    return is_noted


def since_prompt(session: Session) -> list[Stop]:
    return [Stop(*stop) for listed in session.notes.all("stops", since=(TURN,)) for stop in listed]


def unsettled(session: Session) -> list[Stop]:
    settled = session.notes.all("settled", since=(TURN,))
    return [stop for stop in dict.fromkeys(since_prompt(session)) if [stop.id, stop.rule] not in settled]


def settle(session: Session, stops: Iterable[Stop], outcome: str) -> None:
    """`prevented`, `overruled` and `recurred` are counted. `approved` is consent, which proves nothing."""
    stops = list(stops)
    for stop in stops:
        session.note("settled", [stop.id, stop.rule])
        if outcome == "overruled":  # It is taken off the count of those prevented, so it must be on it.
            session.log("prevented", [stop.rule], stop.id)
        if outcome != "approved":
            session.log(outcome, [stop.rule], stop.id)
    _log(session, ((stop, {"outcome": outcome}) for stop in stops))


def settle_questions(session: Session) -> None:
    """A call that was put to the user and never ran was prevented."""
    settle(session, [stop for stop in unsettled(session) if stop.kind == "asked"], "prevented")


def _first_outcome(stop: Stop) -> str:
    return "prevented" if stop.kind == "denied" else "pending"


def _log(session: Session, entries: Iterable[tuple[Stop, dict[str, str]]]) -> None:
    rows = [{"stop": stop.id, "rule": stop.rule, **fields} for stop, fields in entries]
    try:
        if rows:
            stop_log.append(session.root, rows)
    except OSError as error:
        session.report("logging a stop", error)
