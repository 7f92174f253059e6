"""Hears the human's own words: prompts, and feedback on a rejected call, which only the transcript holds."""

from __future__ import annotations

import os

from agent_recall_core.quick_typing import TYPE_CHECKING
from agent_recall_core.store import files
from agent_recall_core.types.events import Reply
from agent_recall_rules.handlers.session import Session

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agent_recall_core.types.detection import PromptContext
    from agent_recall_core.types.sources import Turn

_LOOKBACK = 32_000
_UNREAD_BYTES = 256_000


class Heard:
    """What came of some words of the user's."""

    def __init__(self) -> None:
        self.asks: list[str] = []
        """For the agent to settle."""
        self.facts: list[str] = []
        """For the agent to know."""
        self.notices: list[str] = []
        self.rule_ids: set[str] = set()
        """The rules that these lines name."""
        self.stated: set[str] = set()
        """Those that the words have just stated, and therefore do not lift."""
        self.is_a_correction = False

    def reply(self) -> Reply:
        if not (self.asks or self.facts or self.notices):
            return Reply()
        from agent_recall_rules.handlers import asks

        return Reply(
            recalled="\n".join(self.facts), context=asks.fenced(self.asks), notice="\n".join(self.notices)
        )


def hear_feedback(session: Session) -> Heard:
    """What the user typed when rejecting calls, since the last look. Most looks end at a search of bytes."""
    heard, size = Heard(), transcript_size(session)
    if not session.settings.capture:
        if size > session.notes.last("unheard_to", 0):
            session.note("unheard_to", size)  # Turning capture on later must not reach back.
        return heard
    start = max(session.notes.last("read_to", 0), session.notes.last("unheard_to", 0))
    start = start if start <= size else 0
    unread = files.read_from(session.event.transcript, start)
    end = start + unread.rfind(b"\n") + 1
    signs = session.event.feedback_signs
    if unread and (signs is None or any(sign in unread for sign in signs)):
        from agent_recall_rules.handlers import hearing

        for turn, context in _in_context(session, max(start - _LOOKBACK, 0)):
            if turn and turn.kind == "feedback" and turn.offset >= start:
                hearing.hear(session, heard, turn.text, context._replace(rejected_tool=True), turn.id)
    elif len(unread) < _UNREAD_BYTES:
        return heard
    session.note("read_to", end)
    return heard


def before_prompt(session: Session) -> PromptContext:
    """What the transcript says happened just before the prompt."""
    *_, (_, context) = _in_context(session, max(transcript_size(session) - _LOOKBACK, 0))
    return context


def turns(session: Session, offset: int = 0) -> Iterator[Turn]:
    event = session.event
    if os.path.isfile(event.transcript):
        readers = session.plugins.collect("transcript_readers")
        reader = next((reader for reader in readers if reader.client == event.client), None)
        try:
            for turn in reader.read(event.transcript, offset) if reader else ():
                yield turn.public()
        except Exception as error:  # The reader is a plugin.
            session.report("reading the transcript", error)


def transcript_size(session: Session) -> int:
    path = session.event.transcript
    return os.path.getsize(path) if os.path.isfile(path) else 0


def _in_context(session: Session, offset: int) -> Iterator[tuple[Turn | None, PromptContext]]:
    """Each turn with what came just before it, and at the end None with what came last."""
    from agent_recall_core.types.detection import PromptContext

    context = PromptContext()
    for turn in turns(session, offset):
        yield turn, context
        if turn.call:
            context = PromptContext(last_action=turn.action)
        elif turn.kind == "interrupt":
            context = context._replace(interrupted=True)
        elif turn.kind == "prompt" and turn.text != session.event.prompt.strip():
            context = PromptContext()
    yield None, context
