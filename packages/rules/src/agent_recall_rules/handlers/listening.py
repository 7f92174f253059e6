"""What came of the user's words, and what the transcript says happened just before them."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_core.types.events import Reply
from agent_recall_rules.handlers.session import Session

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agent_recall_core.types.detection import PromptContext
    from agent_recall_core.types.sources import Turn

LOOKBACK = 32_000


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


def before_prompt(session: Session) -> PromptContext:
    """What the transcript says happened just before the prompt."""
    *_, (_, context) = in_context(session, max(transcript_size(session) - LOOKBACK, 0))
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


def in_context(session: Session, offset: int) -> Iterator[tuple[Turn | None, PromptContext]]:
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
