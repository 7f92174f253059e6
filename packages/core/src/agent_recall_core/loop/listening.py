"""Turns the human's own words into rules: prompts, and feedback that only the transcript holds."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from agent_recall_core.capture.signals import Detection, PromptContext
from agent_recall_core.errors import AgentRecallError
from agent_recall_core.loop.session import NOTES, Session, fingerprint
from agent_recall_core.store import files

if TYPE_CHECKING:
    from collections.abc import Iterator

    from agent_recall_core.corrections.ledger import Outcome
    from agent_recall_core.plugins.sources import Turn

# A prompt's hook looks back this far. The end of each turn reads all that is new.
PROMPT_LOOKBACK = 32_000


class Heard(NamedTuple):
    outcomes: list[Outcome]
    notices: list[str]


def turns(session: Session, offset: int = 0) -> Iterator[Turn]:
    event = session.event
    if os.path.isfile(event.transcript):
        readers = session.memory.store.plugins.collect("transcript_readers")
        reader = next((reader for reader in readers if reader.client == event.client), None)
        try:
            for turn in reader.read(event.transcript, offset) if reader else ():
                yield turn.public()
        except Exception as error:  # The reader is a plugin.
            session.report("reading the transcript", error)


def catch_up(session: Session, heard: Heard, lookback: int | None = None) -> PromptContext:
    """Capture feedback on rejected calls, and return what the transcript says about the next prompt."""
    size = transcript_size(session)
    start = max(session.last_note("read_to", 0), session.last_note("unheard_to", 0))
    start = start if start <= size else 0
    context, resume = PromptContext(), start
    for turn in turns(session, start if lookback is None else max(start, size - lookback)):
        if turn.call:
            # The next reading starts at the last call, which is the context of whatever follows it.
            context, resume = PromptContext(last_action=turn.action[:300]), turn.offset
        elif turn.kind == "feedback":
            capture(session, heard, turn.text, context._replace(rejected_tool=True), turn.id)
        elif turn.kind == "interrupt":
            context = context._replace(interrupted=True)
        elif turn.text != session.event.prompt.strip():
            context = context._replace(interrupted=False)
    if lookback is None and resume != start:
        session.note("read_to", resume)
    return context


def capture(session: Session, heard: Heard, text: str, context: PromptContext, occasion: str) -> None:
    """Save the rules in a text, once however often its occasion is delivered."""
    marker = os.path.join(session.root, NOTES, f"{fingerprint(occasion)}.heard")
    if os.path.exists(marker):
        return
    memory = session.memory
    detections: list[Detection] = memory.store.plugins.first(
        "detect_corrections", prompt=text, context=context
    )
    if not detections:
        return
    from agent_recall_core.loop import saving

    try:
        with memory.writing():
            if os.path.exists(marker):
                return
            outcomes = saving.save(
                session, detections, text, "feedback" if context.rejected_tool else "prompt"
            )
            files.write(marker, b"", durable=False)
        heard.outcomes.extend(outcomes)
        heard.notices.extend(saving.notices(session, outcomes))
    except AgentRecallError as error:
        session.report("capture", error)
        heard.notices.append(f"AgentRecall could not save your rule. {error}")
    session.place = memory.place


def transcript_size(session: Session) -> int:
    path = session.event.transcript
    return os.path.getsize(path) if os.path.isfile(path) else 0
