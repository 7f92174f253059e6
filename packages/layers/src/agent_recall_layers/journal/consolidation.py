"""Files what the journal says in palace rooms. Each note names its entry as `source`, and goes with it."""

import re
from collections.abc import Iterator

from agent_recall_core.api import Event, Memory, Record, Store, redact
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import date_of, derived_id, memories, record_id
from agent_recall_core.store import layout
from agent_recall_layers.journal import files
from agent_recall_layers.palace import entries, rooms

_LABELLED = r"(?im)^[-* ]*(?:decision|decided|决定|决策)\**[:：]\**[ \t]*(\S.*)"
_CURRENT_TOPIC = "current"


def decisions_in(entry: Record) -> list[str]:
    """The items of an entry's Decisions sections, and its lines that start with "Decision:"."""
    listed, labelled = files.items_under(entry, "decisions"), re.findall(_LABELLED, redact(entry.body))
    others = (text for text in labelled if not any(text in item for item in listed))
    return list(dict.fromkeys([*listed, *others]))


def would_file(entry: Record, text: str) -> bool:
    """Whether the text is one of the entry's decisions or lessons."""
    return text.partition("\n")[0] in entry.body and any(text == part for _, part in _to_file(entry))


def is_filed(store: Store, entry: Record, text: str) -> bool:
    """Filing is logged as an event, so that a note which the user has forgotten does not come back."""
    subject = _subject(entry, text)
    return bool(store.index.counts([subject])[subject]["filed"])


def consolidate(memory: Memory, entry: Record) -> list[Record]:
    """File an entry's decisions and lessons, unless a room has them already. The caller holds the lock."""
    memory.store.index.refresh_counts()
    notes = []
    for room, text in _to_file(entry):
        if is_filed(memory.store, entry, text):
            continue
        if entries.holds(memory, room, text):
            _log_as_filed(memory, entry, [text])
        else:
            notes.append(file_in_room(memory, entry, room, text))
    return notes


def replace_current(memory: Memory, room: str, text: str, entry: Record) -> Record | None:
    """File the next step or the blockers that hold now, and supersede the note on the earlier ones."""
    store = memory.store
    earlier = [note for note in entries.current(memory, room, _CURRENT_TOPIC) if note.field("source")]
    if text and is_filed(store, entry, text):
        return None
    note = file_in_room(memory, entry, room, text, _CURRENT_TOPIC) if text else None
    for old in store.read_all(each.path for each in earlier):  # With their new links.
        store.save(old.with_meta(status="superseded", superseded_by=_id_of(note or entry, "")))
    return note


def file_in_room(memory: Memory, entry: Record, room: str, text: str, topic: str = "") -> Record:
    meta = {"source": _id_of(entry, text), "date": date_of(entry)}
    rooms.ensure_defaults(memory)
    note = entries.add(memory, room, text, meta, topic).record
    _log_as_filed(memory, entry, [text, *(part for _, part in _to_file(entry) if part in text)])
    return note


def transfer_notes(memory: Memory, gone: Record, merged: Record) -> None:
    """Let the notes that were filed from one entry belong to the entry that took its text."""
    store = memory.store
    _log_as_filed(memory, merged, [text for _, text in _to_file(gone) if is_filed(store, gone, text)])
    parts = dict(memories(gone))
    for note in store.read_all(store.index.paths(project=layout.project_of(gone.path), room=Not(""))):
        if part := parts.get(note.field("source")):
            store.save(note.with_meta(source=_id_of(merged, part.text)))


def _to_file(entry: Record) -> Iterator[tuple[str, str]]:
    """The room and the text of each of an entry's decisions and lessons."""
    yield from (("decisions", text) for text in decisions_in(entry))
    for name in ("observations", "reflection"):
        yield from (("knowledge", text) for text in files.items_under(entry, name))


def _id_of(record: Record, text: str) -> str:
    """The id under which `forget` would remove the text."""
    holders = (memory_id for memory_id, part in memories(record) if text[:80] in part.text)
    return next(holders, record_id(record))


def _subject(entry: Record, text: str) -> str:
    return derived_id("filed", record_id(entry), text)


def _log_as_filed(memory: Memory, entry: Record, texts: list[str]) -> None:
    subjects = {_subject(entry, text) for text in texts}
    memory.store.log([Event.of("filed", subject, memory.project, occasion="once") for subject in subjects])
    memory.store.index.refresh_counts()
