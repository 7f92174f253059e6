"""What is left of a record once forgotten words are taken out: its text, its title and its file's name."""

import re
from typing import Any

from agent_recall_core.index.passages import sections
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.quotes import Phrases, unlabelled, words_of
from agent_recall_core.text.slug import slug
from agent_recall_core.text.wikilinks import title_for

_QUOTING_FIELDS = ("said", "history", *layout.MERGE_FIELDS)
_NAMED_BY_US = re.compile(r"(?P<before>.*(?:/|--))(?P<slug>[^/]+)(?P<after>-m?[0-9a-f]{4,12}\.md)")


def without_quoted_fields(record: Record, phrases: Phrases) -> Record:
    held = {name: record.meta[name] for name in _QUOTING_FIELDS if name in record.meta}
    return record.with_meta(**_cut_in(held, phrases))


def with_body(record: Record, body: str) -> Record | None:
    """The record with a shorter text, and a title that says no more than that. None if nothing is left."""
    is_ours = bool(record.field("id"))
    body = (_without_emptied_headings(record.body, body) if is_ours else body).strip("\n")
    if not words_of(unlabelled(body)) and (is_ours or not record.meta):
        return None
    changed = record._replace(body=body)
    if is_ours and _has_lost_words(record.field("title"), record, changed):
        changed = changed.with_meta(title=_opening(changed))
    if record.field("source") == "transcript":  # Or resuming the session would write the words again.
        changed = changed.with_meta(source="write")
    return changed


def path_for(old: Record, new: Record) -> str:
    """Where the shortened record belongs. We name a file after its first words."""
    name = _NAMED_BY_US.fullmatch(old.path)
    if not (name and old.field("id") and _has_lost_words(name["slug"], old, new)):
        return old.path
    return name["before"] + slug(_opening(new)) + name["after"]


def _cut_in(value: Any, phrases: Phrases) -> Any:
    if isinstance(value, dict):
        return {name: _cut_in(item, phrases) for name, item in value.items()}
    if isinstance(value, list):
        return [_cut_in(item, phrases) for item in value]
    return phrases.cut_from(value) if isinstance(value, str) else value


def _without_emptied_headings(old: str, new: str) -> str:
    had_text = {section.heading for section in sections(old) if section.text}
    emptied = (section for section in sections(new) if not section.text and section.heading in had_text)
    dropped = {number for section in emptied for number in section.lines}
    return "\n".join(line for number, line in enumerate(new.split("\n")) if number not in dropped)


def _has_lost_words(name: str, old: Record, new: Record) -> bool:
    """Compared as parts of the text, since a name may end in half a word."""
    before, after = ("".join(words_of(record.body)) for record in (old, new))
    return any(word in before and word not in after for word in words_of(name))


def _opening(record: Record) -> str:
    return title_for(next((section.text for section in sections(record.body) if section.text), ""))
