"""The hooks' part: note the user's words at the prompt, and write the exchange when the turn ends."""

from __future__ import annotations

import json
import os

from agent_recall_core import clock
from agent_recall_core.loop import Session, withheld
from agent_recall_core.store import files, layout, projects, version
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.text.redact import REDACTED
from agent_recall_layers.exchanges import cleaning, doubt, folder, work
from agent_recall_layers.exchanges.exchange import Exchange
from agent_recall_rules.handlers import turn
from agent_recall_rules.handlers.session import Session as RulesSession

# `forget` clears its words out of every `.jsonl` file of a session.
_PROMPTS = ".prompts.jsonl"
WAS_OFF = "exchanges_off"
"""The note on a session that had `exchanges` off at some time."""


def on_event(session: Session) -> None:
    event = session.event
    if event.agent:  # A subagent's work counts in the turn that started it.
        return
    if not session.settings.keeps_exchanges:
        _skip_turn(session)
    elif event.kind == "prompt":
        _on_prompt(session)
    elif event.kind == "stop":
        _on_stop(session)
    elif os.path.exists(session.file(_PROMPTS)):  # The session ends in the middle of a turn.
        _keep(session, "")


def _on_prompt(session: Session) -> None:
    """Prompts that were interrupted, or typed in mid-turn, add up until the turn ends."""
    heard = session.shared(RulesSession)
    if heard.users_words is None:  # A machine's prompt begins no turn.
        return
    if not session.notes.last("began", ""):
        session.note("began", clock.now())
    if not os.path.exists(session.file(_PROMPTS)):
        session.note("work_from", _work_so_far(session))
    asked = cleaning.cleaned(_users_words(heard))
    if REDACTED in asked:  # The agent may repeat the secret without the name that gave it away.
        session.note("private", sorted(withheld.private_marks(session.event.prompt)))
    row = json.dumps({"asked": asked}, ensure_ascii=False)
    files.append_lines(session.file(_PROMPTS), [row], durable=False)


def _on_stop(session: Session) -> None:
    heard, event = session.shared(RulesSession), session.event
    if heard.final_reply is not None:
        _keep(session, heard.final_reply)
    elif event.was_held and turn.is_over(heard):  # Another hook has kept going a turn that we let go.
        _keep(session, event.reply)


def _skip_turn(session: Session) -> None:
    """No part of a turn is kept if keeping was off at its prompt or at its end."""
    if os.path.isdir(session.root) and session.notes.last("work_from", []) is not None:
        session.note("work_from", None)
    if session.settings.exchanges == "off" and not session.notes.last(WAS_OFF, False):
        session.note(WAS_OFF, True)
    files.remove(session.file(_PROMPTS))


def _users_words(heard: RulesSession) -> str:
    """Without the rules among them, which would outlive their retraction here."""
    from agent_recall_rules.handlers import authorship

    words = (heard.users_words or "") if authorship.may_set_rules(heard) else ""
    for rule in heard.rules() if heard.is_corrected else ():
        words = words.replace(rule.text, "…")
    return words


def _keep(session: Session, reply: str) -> None:
    prompts = files.json_lines(files.read(session.file(_PROMPTS)))
    path, last_at, last_reply = session.notes.last("exchange", ["", "", ""])
    work_from = session.notes.last("work_from", [0, work.reflog_size(session.place.top)])
    if work_from is None or (not prompts and last_reply == fingerprint(reply)):
        return
    asked = "\n\n".join(dict.fromkeys(str(row.get("asked", "")) for row in prompts)).strip()
    goes_on = session.event.was_held and not prompts
    if goes_on:
        work_from = session.notes.last("last_work_from", work_from)
    new = _exchange(session, asked, reply, *work_from)
    is_dispute = doubt.disputes_the_last(new.asked, new.replied)
    earlier = folder.read(session.root, path) if path and (goes_on or is_dispute) else []
    last = next((each for each in reversed(earlier) if each.at == last_at), None)
    if last and goes_on:
        folder.replace(session.root, path, last, new._replace(at=last.at, asked=last.asked))
        session.note("exchange", [path, last.at, fingerprint(reply)])
    elif not new.is_empty:
        if last:
            folder.replace(session.root, path, last, last._replace(is_disputed=True))
        path = folder.append(session.root, writable_project(session), session.event.session, new)
        session.note("exchange", [path, new.at, fingerprint(reply)])
    if not goes_on:
        session.note("last_work_from", work_from)
    session.note("work_from", _work_so_far(session))
    files.remove(session.file(_PROMPTS))


def _work_so_far(session: Session) -> list[int]:
    """The sizes of the session's log of steps and of git's reflog."""
    return [session.shared(RulesSession).activity.size(), work.reflog_size(session.place.top)]


def _exchange(session: Session, asked: str, reply: str, steps_from: int, reflog_from: int) -> Exchange:
    top = session.place.top
    steps = session.shared(RulesSession).activity.steps_since(steps_from)
    exchange = Exchange(
        at=clock.now(),
        asked=asked,
        replied=reply,
        branch=work.branch(top),
        changed=work.changed_files(steps, top or session.event.cwd),
        ran=work.commands(steps),
        committed=work.commits(top, reflog_from),
    )
    return cleaning.finished(exchange, session.shared(withheld.in_session))


def writable_project(session: Session) -> str:
    """The session's project, with its folder claimed and its exchanges out of git's sight."""
    version.initialise(session.root)
    is_new = not os.path.isdir(os.path.join(session.root, layout.project_folder(session.place.slug)))
    if is_new or projects.is_unsettled(session.root, session.place):
        with session.memory.writing():
            session.place = session.memory.place
    folder.tell_git(session.root, session.place.slug, is_shared=session.settings.exchanges == "shared")
    return session.place.slug
