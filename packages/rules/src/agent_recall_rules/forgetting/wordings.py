"""The words by which a forgotten memory is known wherever it is quoted."""

import re
from collections.abc import Iterator
from typing import Any

from agent_recall_core.index.passages import kind_of, memories, record_id, without_evidence
from agent_recall_core.layer.forget_plan import ForgetPlan, ids_of
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_rules.language.quotes import Phrases, unlabelled, words_of

# Fewer bytes than these are a phrase that anyone may say again: in a quoted prompt, and in a memory.
_SHORTEST_LINE, _SHORTEST_STATEMENT = 12, 20
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")
_QUOTING_FIELDS = ("said", "history", *layout.MERGE_FIELDS)


def lines_of(plan: ForgetPlan) -> Phrases:
    """Every wording by which a quote in a prompt or a log is known."""
    return Phrases(line for record, memory_id in plan.gone() for line in _lines(record, memory_id))


def text_of(record: Record, memory_id: str) -> str:
    if kind_of(record) == "correction":
        return without_evidence(record.body)
    if memory_id == record_id(record):
        return record.body
    return "\n".join(section.text for each, section in memories(record) if each == memory_id)


def statements(record: Record, memory_id: str) -> Iterator[str]:
    """What a memory says first, and for a rule what the user said, if it is long enough to be telling."""
    ids = ids_of(record, memory_id)
    first = next((section.text for each, section in memories(record) if each in ids), "")
    for text in (unlabelled(wikilinks.as_typed(first)), record.field("said")):
        if len(text.encode()) >= _SHORTEST_STATEMENT:
            yield text


def _lines(record: Record, memory_id: str) -> Iterator[str]:
    """The whole text, unless it is one word, and each line and sentence that is long enough."""
    text = wikilinks.as_typed(text_of(record, memory_id))
    yield from (whole for whole in (text, record.field("said")) if len(words_of(whole)) > 1)
    for line in (unlabelled(line) for line in text.split("\n") if not line.startswith("#")):
        if len(line.encode()) >= _SHORTEST_LINE:
            yield line
        yield from (each for each in _SENTENCE_END.split(line) if len(each.encode()) >= _SHORTEST_STATEMENT)


def without_quoted_fields(record: Record, phrases: Phrases) -> Record:
    held = {name: record.meta[name] for name in _QUOTING_FIELDS if name in record.meta}
    return record.with_meta(**_cut_in(held, phrases))


def _cut_in(value: Any, phrases: Phrases) -> Any:
    if isinstance(value, dict):
        return {name: _cut_in(item, phrases) for name, item in value.items()}
    if isinstance(value, list):
        return [_cut_in(item, phrases) for item in value]
    return phrases.cut_from(value) if isinstance(value, str) else value
