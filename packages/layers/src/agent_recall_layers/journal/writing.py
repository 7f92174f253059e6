"""`journal_capture` and `journal_write`: add to the journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import Memory, NewMemory, Remembered, Result
from agent_recall_core.index.passages import date_of, record_id
from agent_recall_core.results import rows
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.wikilinks import title_for
from agent_recall_layers.journal import consolidation, files
from agent_recall_layers.palace import rooms


@dataclass(frozen=True)
class JournalWritten(Result):
    id: str
    project: str
    date: str
    path: str
    palace_path: str | None
    """The note in the room, if one was named."""

    def card(self) -> str:
        lines = rows(("Id", self.id), ("File", self.path), ("Palace", self.palace_path))
        return "\n".join([f"Written to the journal of {self.project}", *lines])


def journal_capture(
    memory: Memory, question: str, answer: str, *, tags: Sequence[str] = (), palace_room: str | None = None
) -> JournalWritten:
    """Note a question and its answer. With `palace_room` it is filed in that room too."""
    question, answer = arguments.text("question", question), arguments.text("answer", answer)
    text = f"**Q:** {question}\n\n**A:** {answer}"
    meta = {"kind": "note", "title": one_line(question, 80), "tags": arguments.texts("tag", tags)}
    return _write(memory, save_type="capture", key="qa", text=text, meta=meta, room=palace_room)


def journal_write(
    memory: Memory, content: str, *, section: str | None = None, palace_room: str | None = None
) -> JournalWritten:
    """Write a journal entry, or one `section` of today's journal.

    The sections are brief, qa, completed, status, blockers, next, decisions, reflection, files and
    observations. With `palace_room` the text is filed in that room too.
    """
    text = arguments.text("content", content)
    key = arguments.choice("section", section, list(files.JOURNAL_SECTIONS)) if section else ""
    meta = {"title": title_for(text), "source": "section" if key else "write"}
    return _write(memory, save_type="write", key=key, text=text, meta=meta, room=palace_room)


def remember_note(memory: Memory, new: NewMemory) -> Remembered:
    meta = {"kind": "note", "title": title_for(new.text), "tags": new.tags}
    entry = files.write(memory, save_type="capture", topic=new.text, body=new.text, meta=meta)
    return Remembered.of(memory, entry)


def _write(
    memory: Memory, *, save_type: str, key: str, text: str, meta: Mapping[str, object], room: str | None
) -> JournalWritten:
    room = rooms.parse_name("room", room) if room else None
    body = files.compose({files.JOURNAL_SECTIONS[key][0]: text}) if key else text
    locate = memory.store.storage.locate
    with memory.writing():
        entry = files.write(memory, save_type, str(meta["title"]), body, meta)
        note = consolidation.file_in_room(memory, entry, room, text) if room else None
    return JournalWritten(
        record_id(entry), memory.project, date_of(entry), locate(entry.path), note and locate(note.path)
    )
