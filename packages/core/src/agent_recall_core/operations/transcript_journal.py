"""Journals a session that nobody saved.

It records what the human asked for and which files the agent set out to edit, and none of the agent's
prose: a guess that it later dropped would be recalled as fact.
"""

import os
from collections.abc import Iterable

from agent_recall_core import journal
from agent_recall_core.capture.prose import own_words
from agent_recall_core.capture.signals import PromptContext
from agent_recall_core.index.passages import derived_id
from agent_recall_core.memory import Memory
from agent_recall_core.plugins.contracts import Turn
from agent_recall_core.records import Record
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.redact import redact

_MAX_REQUESTS = 12
_MAX_FILES = 30
_EDITING_TOOLS = ("Edit", "MultiEdit", "Write")


def journal_session(memory: Memory, session: str, turns: Iterable[Turn]) -> Record | None:
    """Write the session's entry, or bring it up to date if the session was resumed."""
    requests: dict[str, None] = {}
    edited: dict[str, None] = {}
    for turn in turns:
        if turn.call and turn.call.name.endswith("session_end"):
            requests, edited = {}, {}  # The agent has written up all that came before.
        elif turn.call and turn.call.name in _EDITING_TOOLS:
            path = str(turn.call.arguments.get("file_path", ""))
            edited[path.removeprefix(memory.place.top + os.sep)] = None
        elif (
            turn.kind == "prompt"
            and len(requests) < _MAX_REQUESTS
            and (request := _request(memory, turn.text))
        ):
            requests[request] = None
    if not requests:
        return None
    first, *later = requests
    body = journal.compose(
        {
            "Brief": f"The user asked: {first}",
            "Also asked": "\n".join(f"- {request}" for request in later),
            "Files Changed": "\n".join(f"- {one_line(path)}" for path in list(edited)[:_MAX_FILES]),
        }
    )
    return _save(memory, derived_id("session", session), first, body)


def _request(memory: Memory, prompt: str) -> str:
    """The human's words without the rules among them, which would outlive their retraction here."""
    words = own_words(prompt)
    for found in (
        memory.store.plugins.first("detect_corrections", prompt=prompt, context=PromptContext()) or ()
    ):
        words = words.replace(found.rule, "")
    return one_line(redact(words), 300) if any(map(str.isalnum, words)) else ""


def _save(memory: Memory, entry_id: str, topic: str, body: str) -> Record | None:
    store = memory.store
    store.index.refresh(budget=1)
    with memory.writing():
        if store.index.counts([entry_id])[entry_id]["forgotten"]:
            return None
        for path in store.index.paths_of(entry_id):
            if record := store.storage.read(path):
                return record if record.body == body else store.save(record._replace(body=body))
        return journal.write(memory, "hook-end", topic, body, {"id": entry_id, "source": "transcript"})
