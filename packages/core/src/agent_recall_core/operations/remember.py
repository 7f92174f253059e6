"""`remember`: classify a text, and save it where its kind belongs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_recall_core import arguments, clock, insights, journal
from agent_recall_core.corrections.rulefile import MAX_RULE
from agent_recall_core.index.passages import Query, record_id
from agent_recall_core.kinds import KINDS, parse_kind
from agent_recall_core.memory import Memory
from agent_recall_core.operations.corrections import Correction, remember_rule
from agent_recall_core.records import Record
from agent_recall_core.results import Result, rows
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_core.text.tokens import keywords, overlap

_ROOMS = {"decision": "decisions", "bug_fix": "knowledge"}
_NEAR_DUPLICATE = 0.6


@dataclass(frozen=True)
class Similar:
    id: str
    title: str
    path: str


@dataclass(frozen=True)
class Remembered(Result):
    id: str
    kind: str
    path: str
    project: str
    similar: list[Similar] = field(default_factory=list)
    """Near-duplicates that were there before."""
    correction: Correction | None = None

    def card(self) -> str:
        if self.correction:
            return self.correction.card()
        where = f" in {self.project}" if self.project else ""
        similar = (("Similar", f"{other.id}  {other.title}") for other in self.similar)
        heading = f"Remembered as {self.kind.replace('_', ' ')}{where}"
        return "\n".join([heading, *rows(("Id", self.id), ("File", self.path), *similar)])


def remember(
    memory: Memory,
    content: str,
    type: str | None = None,
    *,
    context: str | None = None,
    tags: Sequence[str] = (),
    guard: Mapping[str, Any] | str | None = None,
    confirms: str | None = None,
) -> Remembered:
    """Save a correction, decision, bug fix, insight or note.

    Without a `type` the text is classified, and `context` is a hint for that. A correction may come with a
    `guard`, and with the id of the candidate that it `confirms`.
    """
    text, labels = arguments.text("content", content), arguments.texts("tag", tags)
    kind = (
        parse_kind(type) if type else "correction" if guard or confirms else _classify(memory, text, context)
    )
    if kind == "correction":
        rule = remember_rule(memory, text, guard, confirms)
        return Remembered(rule.id, kind, rule.path, rule.project, correction=rule)
    similar = _near_duplicates(memory, text)
    record = _save(memory, kind, text, labels)
    path = memory.store.storage.locate(record.path)
    return Remembered(record_id(record), kind, path, layout.project_of(record.path), similar)


def _classify(memory: Memory, text: str, hint: str | None) -> str:
    answers = memory.store.plugins.answers("classify_memory", text=text, hint=hint or "")
    kind = next((answer for answer in answers if answer in KINDS), "note")
    return "note" if kind == "correction" and len(text) > MAX_RULE else kind


def _save(memory: Memory, kind: str, text: str, tags: list[str]) -> Record:
    headline, _, rest = text.partition("\n")
    if kind == "insight":
        return insights.add(memory, insights.Insight(headline, rest.strip(), tags))[0]
    meta = {"kind": kind, "title": one_line(headline.lstrip("# "), 80), **({"tags": tags} if tags else {})}
    if kind == "note":
        return journal.write(memory, "capture", text, text, meta)
    with memory.writing():
        folder = layout.room(memory.project, _ROOMS[kind])
        return memory.store.create(folder, slug(text), text, {"date": clock.today(), **meta})


def _near_duplicates(memory: Memory, text: str) -> list[Similar]:
    wanted = keywords(text[:1200])
    query = Query(text, [memory.project, layout.GLOBAL], limit=3)
    return [
        Similar(passage.id, one_line(passage.title, 80), memory.store.storage.locate(passage.path))
        for passage, _ in memory.store.index.search(wanted[:24], query)
        if overlap(wanted, keywords(passage.text)) >= _NEAR_DUPLICATE
    ]
