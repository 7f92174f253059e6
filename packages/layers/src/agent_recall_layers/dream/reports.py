"""`dreams/YYYY-MM-DD.md`. A later dream of the same day adds lines, and leaves the rest as it is."""

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict

from agent_recall_core import clock
from agent_recall_core.api import Record, Store
from agent_recall_core.store import files, layout
from agent_recall_layers.dream.findings import DreamNote, Section

FOLDER = "dreams"
SECTIONS: tuple[Section, ...] = ("learned", "decayed", "crystallized", "contradictions")
_HEADINGS = {f"## {section.capitalize()}": section for section in SECTIONS}
_NOTHING = "Nothing."
_LINE = re.compile(r"- (?P<text>.*?)(?P<ids>(?: `[^`]+`)*)")
_PENDING = f"{layout.LOCAL}/dream-pending.jsonl"


def path_of(day: str) -> str:
    return f"{FOLDER}/{day}.md"


def days(store: Store) -> list[str]:
    """The days that have a report, oldest first. One in the future does not count as the latest."""
    names = (re.fullmatch(rf"{FOLDER}/(\d{{4}}-\d\d-\d\d)\.md", path) for path in store.storage.scan(FOLDER))
    return sorted((name[1] for name in names if name), key=lambda day: (not clock.is_future(day), day))


def notes(store: Store, day: str) -> Iterator[DreamNote]:
    record, section = store.storage.read(path_of(day)), None
    for text in record.body.split("\n") if record else ():
        section = _HEADINGS.get(text) if text.startswith("#") else section
        if section and (match := _LINE.fullmatch(text)):
            yield DreamNote(section, match["text"], _ids_in(text))


def every_note(store: Store) -> Iterator[DreamNote]:
    return (note for day in days(store) for note in notes(store, day))


def line(note: DreamNote) -> str:
    return " ".join(["-", note.text, *(f"`{memory_id}`" for memory_id in note.ids)])


def extend(store: Store, day: str, new: Sequence[DreamNote]) -> None:
    with store.storage.lock():
        old = store.storage.read(path_of(day))
        # As a rollup it stays out of recall, which finds the memories that it speaks of.
        record = old or Record(path_of(day), f"# Dream of {day}", {"kind": "rollup", "date": day})
        body = record.body
        for heading, section in _HEADINGS.items():
            body = _with_lines(body, heading, (line(note) for note in new if note.section == section))
        if not old or body != old.body:
            _merge_by_union(store)
            store.save(record._replace(body=body))


def drop(store: Store, memory_ids: Collection[str]) -> None:
    """Take the lines that quote these memories out of every report."""
    for day in days(store) if memory_ids else ():
        with store.storage.lock():
            record = store.storage.read(path_of(day))
            if record and not record.problem:
                lines = record.body.split("\n")
                kept = [text for text in lines if not any(each in memory_ids for each in _ids_in(text))]
                if kept != lines:
                    store.save(record._replace(body="\n".join(kept).strip()))


def add_pending(root: str, note: DreamNote) -> None:
    """Keep the note on a change until a report holds it, so that a killed dream's work is reported."""
    files.append_lines(os.path.join(root, _PENDING), [json.dumps(asdict(note))], durable=False)


def pending(root: str) -> list[DreamNote]:
    rows = files.json_lines(files.read(os.path.join(root, _PENDING)))
    return [DreamNote(**row) for row in rows if row.keys() == {"section", "text", "ids"}]


def clear_pending(root: str) -> None:
    files.remove(os.path.join(root, _PENDING))


def _ids_in(text: str) -> list[str]:
    match = _LINE.fullmatch(text)
    return re.findall(r" `([^`]+)`", match["ids"]) if match else []


def _with_lines(body: str, heading: str, new: Iterable[str]) -> str:
    held = set(body.split("\n"))
    added = "\n".join(text for text in dict.fromkeys(new) if text not in held)
    if heading not in held:
        return f"{body}\n\n{heading}\n\n{added or _NOTHING}"
    if not added:
        return body
    before, _, rest = f"{body}\n".partition(f"{heading}\n")
    section, following, after = rest.partition("\n## ")
    present = section.strip().removeprefix(_NOTHING)
    return f"{before}{heading}\n\n" + f"{present}\n{added}".strip() + f"\n{following}{after}".rstrip()


def _merge_by_union(store: Store) -> None:
    """Two machines may each write the report of one night."""
    if not os.path.exists(path := os.path.join(store.root, FOLDER, ".gitattributes")):
        files.write(path, b"*.md merge=union\n")
