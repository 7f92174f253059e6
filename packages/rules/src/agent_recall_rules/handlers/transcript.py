"""Reads the session's transcript, for what happened just before some words of the user's."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from agent_recall_rules.handlers.session import Session

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agent_recall_core.types.detection import PromptContext
    from agent_recall_core.types.transcripts import Turn

LOOKBACK = 32_000


def before_prompt(session: Session) -> PromptContext:
    """What the transcript says happened just before the prompt."""
    *_, (_, context) = in_context(session, max(size(session) - LOOKBACK, 0))
    return context


def turns(session: Session, offset: int = 0) -> Iterator[Turn]:
    event = session.event
    if os.path.isfile(event.transcript):
        readers = session.plugins.collect("transcript_readers", client=event.client)
        reader = next((reader for reader in readers if reader.client == event.client), None)
        try:
            for turn in reader.read(event.transcript, offset) if reader else ():
                yield turn.public()
        except Exception as error:  # The reader is a plugin.
            session.report("reading the transcript", error)


def size(session: Session) -> int:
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
