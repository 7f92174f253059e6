"""Writes the exchange of a turn that has ended."""

import os
from collections.abc import Callable

from agent_recall_core import clock, projects
from agent_recall_core.loop import Session
from agent_recall_core.store import files, layout, version
from agent_recall_core.text.lines import fingerprint
from agent_recall_core.text.redact import redact
from agent_recall_layers.exchanges import cleaning, doubt, folder, prompts, work
from agent_recall_layers.exchanges.exchange import Exchange
from agent_recall_rules import settings
from agent_recall_rules.handlers import turn, withheld
from agent_recall_rules.handlers.session import Session as RulesSession


def on_turn_end(session: Session) -> None:
    if not prompts.is_kept(session):
        return
    rules, event = session.shared(RulesSession), session.event
    if event.kind == "session_end":
        if os.path.exists(session.file(prompts.FILE)):  # It ends in the middle of a turn.
            _write(session, "")
    elif rules.final_reply is not None:
        _write(session, rules.final_reply)
    elif event.was_held and turn.is_over(rules):  # Another hook has kept going a turn that we let go.
        _write(session, event.reply)


def fit_to_keep(exchange: Exchange, withhold: Callable[[str], str]) -> Exchange:
    """`withhold` takes out the words that the user has forgotten or has called private."""

    def each(items: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(withhold(redact(item)) for item in items)

    return exchange._replace(
        asked=withhold(exchange.asked) if any(map(str.isalnum, exchange.asked)) else "",
        replied=doubt.with_guesses_marked(withhold(cleaning.cleaned(exchange.replied))),
        branch=redact(exchange.branch),
        changed=each(exchange.changed),
        ran=each(exchange.ran),
        committed=each(exchange.committed),
    )


def writable_project(session: Session) -> str:
    """The session's project, with its folder claimed and its exchanges out of git's sight."""
    version.initialise(session.root)
    is_new = not os.path.isdir(os.path.join(session.root, layout.project_folder(session.place.slug)))
    if is_new or projects.is_unsettled(session.root, session.place):
        with session.memory.writing():
            session.place = session.memory.place
    folder.tell_git(
        session.root, session.place.slug, is_shared=settings.in_session(session).exchanges == "shared"
    )
    return session.place.slug


def _write(session: Session, reply: str) -> None:
    typed = files.json_lines(files.read(session.file(prompts.FILE)))
    path, last_at, last_reply = session.notes.last("exchange", ["", "", ""])
    work_from = session.notes.last("work_from", [0, work.reflog_size(session.place.top)])
    if work_from is None or (not typed and last_reply == fingerprint(reply)):
        return
    asked = "\n\n".join(dict.fromkeys(str(row.get("asked", "")) for row in typed)).strip()
    is_continued = session.event.was_held and not typed
    if is_continued:
        work_from = session.notes.last("last_work_from", work_from)
    new = _exchange(session, asked, reply, *work_from)
    is_dispute = doubt.disputes_the_last(new.asked, new.replied)
    earlier = folder.read(session.root, path) if path and (is_continued or is_dispute) else []
    last = next((each for each in reversed(earlier) if each.at == last_at), None)
    if last and is_continued:
        folder.replace(session.root, path, last, new._replace(at=last.at, asked=last.asked))
        session.note("exchange", [path, last.at, fingerprint(reply)])
    elif not new.is_empty:
        if last:
            folder.replace(session.root, path, last, last._replace(is_disputed=True))
        path = folder.append(session.root, writable_project(session), session.event.session, new)
        session.note("exchange", [path, new.at, fingerprint(reply)])
    if not is_continued:
        session.note("last_work_from", work_from)
    session.note("work_from", prompts.work_so_far(session))
    files.remove(session.file(prompts.FILE))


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
    return fit_to_keep(exchange, session.shared(withheld.in_session))
