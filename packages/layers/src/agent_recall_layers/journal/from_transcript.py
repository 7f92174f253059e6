"""Journals a session that nobody saved.

It records what the user asked for and which files the agent set out to edit, and none of the agent's
prose: a guess that it later dropped would be recalled as fact. The entry quotes the user, so there is none
for a session in which `exchanges` was off.
"""

import os
from collections.abc import Iterable

from agent_recall_core.index.passages import derived_id
from agent_recall_core.loop import Session
from agent_recall_core.loop.notes import Notes
from agent_recall_core.memory import Memory
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact
from agent_recall_core.types.detection import PromptContext
from agent_recall_core.types.transcripts import Turn
from agent_recall_layers.exchanges import prompts
from agent_recall_layers.journal import files
from agent_recall_rules.capture.prose import possibly_own_words
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.handlers.withheld import Forgotten

_MAX_REQUESTS = 12
_MAX_FILES = 30
_ASKED = "The user asked: "
_EDITING_TOOLS = ("Edit", "MultiEdit", "Write")


def entry_id(session: str) -> str:
    return derived_id("session", session)


def quotable_from(notes: Notes) -> int | None:
    """Where in its transcript a session's capture was last off. None if no part may be quoted."""
    return None if notes.last(prompts.WAS_OFF, False) else int(notes.last("unheard_to", 0))


def on_session_end(session: Session) -> None:
    from agent_recall_rules.handlers import transcript
    from agent_recall_rules.handlers.session import Session as RulesSession

    event, heard = session.event, session.shared(RulesSession)
    start = quotable_from(session.notes)
    if start is None or not transcript.size(heard):
        return
    if body := body_of(session.memory, transcript.turns(heard, start)):
        save(session.memory, event.session or event.transcript, body)


def body_of(memory: Memory, turns: Iterable[Turn]) -> str:
    """The body of the entry; empty if nothing was asked since the agent last saved."""
    requests: dict[str, None] = {}
    edited: dict[str, None] = {}
    forgotten = Forgotten(memory.store.root)
    for turn in turns:
        if turn.call and turn.call.name.endswith("session_end"):
            requests, edited = {}, {}  # The agent has written up all that came before.
        elif turn.call and turn.call.name in _EDITING_TOOLS:
            for effect in ToolCall(turn.call.name, turn.call.arguments, turn.cwd, memory.place.top).files:
                edited[effect.location.path.removeprefix(memory.place.top + os.sep)] = None
        elif turn.kind == "prompt" and len(requests) < _MAX_REQUESTS:
            request = _request(memory, forgotten.cut_from(turn.text, since=turn.at))
            if request:
                requests[request] = None
    if not requests:
        return ""
    first, *later = requests
    return files.compose(
        {
            "Brief": _ASKED + first,
            "Also asked": "\n".join(f"- {request}" for request in later),
            "Files Changed": "\n".join(f"- {one_line(path)}" for path in list(edited)[:_MAX_FILES]),
        }
    )


def _request(memory: Memory, prompt: str) -> str:
    """The user's words without the rules among them, which would outlive their retraction here."""
    words = possibly_own_words(prompt)
    detections = memory.store.plugins.first("detect_corrections", prompt=prompt, context=PromptContext())
    for found in detections or ():
        words = words.replace(found.rule, "") if found.clear else words
    return one_line(redact(words), 300) if any(map(str.isalnum, words)) else ""


def is_saved(memory: Memory, session: str, body: str) -> bool:
    """Whether the entry has this text already, or the user has edited, removed or merged it."""
    store, wanted = memory.store, entry_id(session)
    events = store.index.counts([wanted])[wanted]
    if events["forgotten"] or events["merged"]:
        return True
    return any(held.field("source") != "transcript" or held.body == body for held in store.holders(wanted))


def save(memory: Memory, session: str, body: str, day: str = "") -> None:
    """Write the session's entry, or bring it up to date if the session was resumed."""
    store = memory.store
    store.index.refresh()
    with memory.writing():
        if is_saved(memory, session, body):
            return
        if held := store.holders(entry_id(session)):
            store.save(held[0]._replace(body=body))
            return
        topic = body.partition(_ASKED)[2].partition("\n")[0]
        meta = {"id": entry_id(session), "date": day, "title": one_line(topic, 80), "source": "transcript"}
        files.write(memory, save_type="hook-end", topic=topic, body=body, meta=meta)
