"""Finds a day's sessions in the transcripts that the reader plugins know."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.memory import Memory, Store
from agent_recall_core.store import failures, projects
from agent_recall_core.types.sources import TranscriptReader, Turn, file_of, session_of
from agent_recall_layers.exchanges.past import notes_of
from agent_recall_layers.journal.from_transcript import quotable_from


class Transcript(NamedTuple):
    session: str
    """The id that the client's hooks give, by which it names the file."""
    path: str
    memory: Memory
    turns: list[Turn]


def of_day(store: Store, day: str) -> Iterator[Transcript]:
    for reader in store.plugins.collect("transcript_readers"):
        try:
            yield from filter(
                None, (_read(store, reader, path, day) for path in reader.find(str(Path.home())))
            )
        except Exception as error:  # The reader is a plugin.
            failures.record(store.root, "reading transcripts", error)


def _read(store: Store, reader: TranscriptReader, path: str, day: str) -> Transcript | None:
    file = file_of(path)
    last_written = clock.local_date(os.path.getmtime(file)) if os.path.isfile(file) else ""
    if last_written < day or (start := quotable_from(notes_of(store.root, session_of(path)))) is None:
        return None
    turns = [turn.public() for turn in reader.read(path, start)]
    prompts = [turn for turn in turns if turn.kind == "prompt"]
    was_written_that_day = last_written == day and file == path  # A database changes with any session.
    if not prompts or (
        not was_written_that_day and all(clock.local_date_of(turn.at) != day for turn in turns)
    ):
        return None
    folder = prompts[0].cwd or str(Path.home())
    return Transcript(session_of(path), path, Memory(store, projects.at(store.root, folder), folder), turns)
