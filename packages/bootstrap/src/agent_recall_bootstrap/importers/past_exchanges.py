"""Offers what was asked and replied in each past session, to be kept like the sessions that hooks see."""

import heapq
import os
from collections.abc import Iterator
from functools import partial
from typing import Protocol, runtime_checkable

from agent_recall_core import clock
from agent_recall_core.plugins import Finding, PromptContext, Scan
from agent_recall_core.types.transcripts import TranscriptReader, Turn
from agent_recall_layers.exchanges.past import account_of
from agent_recall_rules.capture.prose import possibly_own_words
from agent_recall_rules.transcripts import file_of, session_of


@runtime_checkable
class ReplyReader(TranscriptReader, Protocol):
    """A reader from whose transcripts `bootstrap` can take whole exchanges."""

    def replies(self, path: str) -> Iterator[Turn]:
        """What the agent said to the user, as turns of the kind `reply`."""


def find(home: str, scan: Scan) -> Iterator[Finding]:
    for reader in scan.readers:
        if not isinstance(reader, ReplyReader):
            continue
        for path in reader.find(home):
            if finding := _offer(reader, path):
                yield finding._replace(load=partial(_load, finding, reader, scan))


def _offer(reader: ReplyReader, path: str) -> Finding | None:
    try:
        first = next((turn for turn in reader.read(path) if turn.kind == "prompt"), None)
        has_reply = first is not None and any(reader.replies(path))
    except Exception:  # The search for corrections reads the same file, and reports it.
        return None
    if not (first and has_reply and os.path.isdir(first.cwd)):
        return None
    day = clock.local_date_of(first.at) or clock.local_date(os.path.getmtime(file_of(path)))
    return Finding(
        path, title=f"Session of {day}", folder=first.cwd, kind="session", key=session_of(path), date=day
    )


def _load(finding: Finding, reader: ReplyReader, scan: Scan) -> Finding:
    replies = reader.replies(finding.source)
    turns = heapq.merge(replies, reader.read(finding.source), key=lambda turn: turn.offset)
    try:
        return finding._replace(text=account_of(turns, partial(_without_rules, scan)))
    except Exception as error:  # The reader may be a stranger's plugin, or the file a broken archive.
        return finding._replace(problem=f"it cannot be read to its end ({error})")


def _without_rules(scan: Scan, prompt: str) -> str:
    """Without the rules among them, which would outlive their retraction here."""
    words = possibly_own_words(prompt)
    for found in scan.detect(words[:20_000], PromptContext()):
        words = words.replace(found.rule, "…") if found.clear else words
    return words
