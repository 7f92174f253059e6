"""The journal in `forget`: the notes that were filed from an entry, and the records that quote a memory."""

from agent_recall_core.api import ForgetPlan, Record
from agent_recall_core.index.passages import kind_of, record_id
from agent_recall_core.layer.forget_plan import ids_of
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_layers.awareness import page
from agent_recall_layers.exchanges.exchange import is_from_transcript
from agent_recall_layers.forgetting.shortening import shorten
from agent_recall_layers.journal import consolidation
from agent_recall_rules.forgetting.wordings import lines_of, statements, text_of
from agent_recall_rules.language.quotes import Phrases


def add_to(plan: ForgetPlan) -> None:
    plan.add_copies(_was_filed_from)
    if layout.room_of(plan.record.path):
        _follow_to_journal(plan)
        plan.add_copies(_was_filed_from)
    _cut_quotes(plan)


def _was_filed_from(note: Record, entry: Record, ids: set[str]) -> bool:
    is_from_it = note.field("source") in ids and bool(layout.room_of(note.path))
    return is_from_it and layout.kind_of(entry.path) == "journal"


def _follow_to_journal(plan: ForgetPlan) -> None:
    """Take a room's note out of the entries that it was filed from, and out of their other notes."""
    project = layout.project_of(plan.record.path)
    text = wikilinks.as_typed(text_of(plan.record, plan.memory_id))
    sources = {record.field("source") for record, _ in plan.gone()}
    nearby = [
        other for other in plan.others if layout.project_of(other.path) == project and not other.problem
    ]
    entries = [
        entry
        for entry in nearby
        if layout.kind_of(entry.path) == "journal"
        and (sources & ids_of(entry, record_id(entry)) or consolidation.would_file(entry, text))
    ]
    entry_ids = {each for entry in entries for each in ids_of(entry, record_id(entry))}
    notes = [note for note in nearby if layout.room_of(note.path) and note.field("source") in entry_ids]
    whole, lines, paths = Phrases([text]), lines_of(plan), plan.paths
    for record in (*entries, *notes):
        if record.path not in paths:
            shorten(plan, record, lines.cut_from(lines.drop_lines_from(whole.drop_lines_from(record.body))))


def _cut_quotes(plan: ForgetPlan) -> None:
    """Take the words out of the records in which we quote what people and agents said."""
    ids = plan.ids
    # A journal entry is where others get their words from, and its requests recur in unrelated sessions.
    originals = (each for each in plan.gone() if kind_of(each[0]) not in ("journal", "check"))
    stated = Phrases(text for record, memory_id in originals for text in statements(record, memory_id))
    project = layout.project_of(plan.record.path)
    for stored in plan.staying():
        record = plan.edited.get(stored.path, stored)
        is_in_reach = not project or layout.project_of(record.path) in (project, layout.GLOBAL)
        if record.problem or kind_of(record) == "correction":
            continue
        if (is_in_reach and _quotes_others(record)) or ids.intersection(record.items("contradicts")):
            shorten(plan, record, stated.cut_from(stated.drop_lines_from(record.body)))


def _quotes_others(record: Record) -> bool:
    """An entry made from a transcript, an archived awareness page, or a digest of ours."""
    return (
        is_from_transcript(record)
        or record.path.startswith(f"{page.ARCHIVE}/awareness-")
        or (kind_of(record) == "digest" and bool(record.field("id")))
    )
