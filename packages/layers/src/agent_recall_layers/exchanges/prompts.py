"""Notes the user's words at each prompt, for the exchange that is written when the turn ends."""

import json
import os

from agent_recall_core import clock
from agent_recall_core.loop import Session
from agent_recall_core.store import files
from agent_recall_core.text.redact import REDACTED
from agent_recall_layers.exchanges import cleaning, work
from agent_recall_rules import settings
from agent_recall_rules.handlers.session import Session as RulesSession

# `forget` clears its words out of every `.jsonl` file of a session.
FILE = ".prompts.jsonl"
WAS_OFF = "exchanges_off"
"""The note on a session that had `exchanges` off at some time."""


def is_kept(session: Session) -> bool:
    """Whether this event counts towards an exchange. If keeping is off, the whole turn is dropped."""
    if session.event.agent:  # A subagent's work counts in the turn that started it.
        return False
    if settings.in_session(session).keeps_exchanges:
        return True
    if os.path.isdir(session.root) and session.notes.last("work_from", []) is not None:
        session.note("work_from", None)
    if settings.in_session(session).exchanges == "off" and not session.notes.last(WAS_OFF, False):
        session.note(WAS_OFF, True)
    files.remove(session.file(FILE))
    return False


def on_prompt(session: Session) -> None:
    """Prompts that were interrupted, or typed in mid-turn, add up until the turn ends."""
    rules_session = session.shared(RulesSession)
    if not is_kept(session) or rules_session.users_words is None:  # A machine's prompt begins no turn.
        return
    if not session.notes.last("began", ""):
        session.note("began", clock.now())
    if not os.path.exists(session.file(FILE)):
        session.note("work_from", work_so_far(session))
    asked = cleaning.cleaned(_users_words(rules_session))
    if REDACTED in asked:  # The agent may repeat the secret without the name that gave it away.
        from agent_recall_core.loop.private import private_marks

        session.note("private", sorted(private_marks(session.event.prompt)))
    row = json.dumps({"asked": asked}, ensure_ascii=False)
    files.append_lines(session.file(FILE), [row], durable=False)


def work_so_far(session: Session) -> list[int]:
    """The sizes of the session's log of steps and of git's reflog."""
    return [session.shared(RulesSession).activity.size(), work.reflog_size(session.place.top)]


def _users_words(rules_session: RulesSession) -> str:
    """The user's words without the rules among them, which would outlive their retraction here."""
    from agent_recall_rules.handlers import authorship

    words = (rules_session.users_words or "") if authorship.may_set_rules(rules_session) else ""
    for rule in rules_session.rules() if rules_session.is_corrected else ():
        words = words.replace(rule.text, "…")
    return words
