"""Insights: lessons that hold across projects, one file each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments, awareness
from agent_recall_core.errors import InputError
from agent_recall_core.index.passages import Query, record_id
from agent_recall_core.memory import Memory
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.slug import slug
from agent_recall_core.text.tokens import keywords, terms

SEVERITIES = ("critical", "important", "minor")


@dataclass(frozen=True)
class Insight:
    title: str
    evidence: str = ""
    applies_when: Sequence[str] = ()
    severity: str = "important"


def parse(given: Insight | Mapping[str, Any] | str) -> Insight:
    fields = (
        {"title": given} if isinstance(given, str) else vars(given) if isinstance(given, Insight) else given
    )
    if not isinstance(fields, Mapping):
        raise InputError(
            "An insight is a text, or an object with title, evidence, applies_when and severity."
        )
    return Insight(
        arguments.text("insight's title", fields.get("title")),
        arguments.text("insight's evidence", fields.get("evidence"), required=False),
        arguments.texts("applies_when", fields.get("applies_when")),
        arguments.choice("insight's severity", fields.get("severity") or "important", SEVERITIES),
    )


def add(memory: Memory, insight: Insight) -> tuple[Record, bool]:
    """Save an insight, or confirm the one with its words. Returns the record and whether it is new."""
    store, title = memory.store, one_line(insight.title)
    with memory.writing():
        record = _with_same_words(memory, insight.title)
        is_new = record is None
        if record is None:
            meta = {"title": title, "project": memory.project, "severity": insight.severity}
            body = f"{insight.title}\n\n{insight.evidence}".strip()
            record = store.create(
                layout.INSIGHTS, slug(title), body, {**meta, "applies_when": insight.applies_when}
            )
        else:
            situations = list(dict.fromkeys([*record.items("applies_when"), *insight.applies_when]))
            body = record.body if insight.evidence in record.body else f"{record.body}\n\n{insight.evidence}"
            record = store.save(record._replace(body=body).with_meta(applies_when=situations))
            store.log([Event.of("confirmed", record_id(record), memory.project)])
            store.index.refresh_counts()
        awareness.rewrite(store)
    return record, is_new


def _with_same_words(memory: Memory, title: str) -> Record | None:
    query = Query(title, kinds=["insight"], limit=10)
    for passage, _ in memory.store.index.search(keywords(title[:500]), query):
        record = memory.store.storage.read(passage.path) if terms(passage.title) == terms(title) else None
        if record and record.field("id"):
            return record
    return None
