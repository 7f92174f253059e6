"""Finds a day's sessions that the journal lacks, in the transcripts that the reader plugins know."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_recall_core import clock, projects
from agent_recall_core.api import Memory, Store
from agent_recall_core.types.transcripts import TranscriptReader
from agent_recall_layers.exchanges.past import notes_of
from agent_recall_layers.journal import from_transcript
from agent_recall_rules import settings
from agent_recall_rules.transcripts import file_of, session_of


class Unsaved(NamedTuple):
    session: str
    """The id that the client's hooks give, by which it names the file."""
    path: str
    memory: Memory
    body: str
    """The journal entry that it gives."""


def unsaved(store: Store, day: str) -> Iterator[Unsaved]:
    for reader in store.plugins.collect("transcript_readers", client=""):
        try:
            for path in reader.find(str(Path.home())):
                found = _read(store, reader, path, day)
                if found and not from_transcript.is_saved(found.memory, found.session, found.body):
                    yield found
        except Exception as error:  # The reader is a plugin.
            store.report("reading transcripts", error)


def _read(store: Store, reader: TranscriptReader, path: str, day: str) -> Unsaved | None:
    file, session = file_of(path), session_of(path)
    last_written = clock.local_date(os.path.getmtime(file)) if os.path.isfile(file) else ""
    if last_written < day or (start := from_transcript.quotable_from(notes_of(store.root, session))) is None:
        return None
    turns = [turn.public() for turn in reader.read(path, start)]
    prompts = [turn for turn in turns if turn.kind == "prompt"]
    was_written_that_day = last_written == day and file == path  # A database changes with any session.
    if not prompts or not (
        was_written_that_day or any(clock.local_date_of(turn.at) == day for turn in turns)
    ):
        return None
    folder = prompts[0].cwd or str(Path.home())
    memory = Memory(store, projects.at(store.plugins, folder), folder)
    body = from_transcript.body_of(memory, turns) if settings.of(memory).keeps_exchanges else ""
    return Unsaved(session, path, memory, body) if body else None
