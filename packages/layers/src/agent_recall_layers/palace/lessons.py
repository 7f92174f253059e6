"""Lessons: what went wrong, why, and the fix. They lie in the knowledge room, with a topic for a category."""

from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.api import Memory, Query, Record, Result, redact
from agent_recall_core.index.filters import Not
from agent_recall_core.index.passages import date_of, record_id, title_of
from agent_recall_core.store import layout
from agent_recall_core.text import wikilinks
from agent_recall_core.text.lines import one_line
from agent_recall_layers.awareness.insights import SEVERITIES
from agent_recall_layers.palace import entries, paths, rooms
from agent_recall_layers.palace.entries import PalaceWritten
from agent_recall_layers.palace.forms import Form
from agent_recall_layers.search.keyword import rank_by_keywords

# Bullets, since headings would cut a lesson into passages, and recall would show a cause without its fix.
_FORM = Form(("What happened", "Root cause", "Fix"), marker="- **{}:** ", separator="\n")
_MAX_CANDIDATES = 2000


@dataclass(frozen=True)
class Lesson:
    id: str
    project: str
    category: str
    title: str
    what_happened: str
    root_cause: str
    fix: str
    severity: str
    date: str
    path: str


@dataclass(frozen=True)
class Lessons(Result):
    lessons: list[Lesson]

    def card(self) -> str:
        blocks = []
        for each in self.lessons:
            facts = ", ".join(filter(None, [each.project, each.category, each.severity, each.date]))
            parts = zip(_FORM.labels, (each.what_happened, each.root_cause, each.fix), strict=True)
            lines = (f"  {label}: {text}" for label, text in parts if text not in ("", each.title))
            blocks.append("\n".join([f"[{each.id}] {each.title} ({facts})", *lines]))
        return "\n\n".join(blocks) or "No lesson matches."


def knowledge_write(
    memory: Memory,
    category: str,
    title: str,
    what_happened: str,
    root_cause: str,
    fix: str,
    severity: str = "important",
) -> PalaceWritten:
    """Save a lesson under any category. `severity` is critical, important or minor."""
    topic, headline = rooms.parse_name("category", category), one_line(arguments.text("title", title))
    parts = (
        arguments.text("what_happened", what_happened),
        arguments.text("root_cause", root_cause),
        arguments.text("fix", fix),
    )
    meta = {
        "kind": "bug_fix",
        "title": wikilinks.as_words(headline),
        "severity": arguments.choice("severity", severity, SEVERITIES),
    }
    text, gist = f"{headline}\n\n{_FORM.fill(*parts)}", " ".join([headline, *parts])
    return entries.add(memory, "knowledge", text, meta, topic, gist=gist).result(memory)


def knowledge_read(
    memory: Memory,
    category: str | None = None,
    query: str | None = None,
    limit: int = 20,
    *,
    project: str | None = None,
    all_projects: bool = False,
) -> Lessons:
    """Read lessons and remembered bug fixes: the best match first, or without a query the newest."""
    store, limit = memory.store, arguments.positive("limit", limit)
    memory = Memory(store, project) if project else memory
    topic = rooms.parse_name("category", category) if category else ""
    store.index.refresh()
    scope = None if all_projects else [memory.project]
    if query:
        ranking = rank_by_keywords(store.index, Query(str(query), scope, ["bug_fix"], limit=_MAX_CANDIDATES))
        found = [passage.path for passage, _ in ranking.hits]
    else:
        newest = store.index.latest(kind="bug_fix", project=scope, status=Not("superseded"))
        found = [entry.path for entry in newest]
    wanted = [path for path in dict.fromkeys(found) if topic in ("", rooms.normal_name(paths.topic_of(path)))]
    return Lessons([_lesson(memory, record) for record in store.read_all(wanted[:limit])])


def _lesson(memory: Memory, record: Record) -> Lesson:
    text = redact(wikilinks.as_typed(record.body))
    # A person's file may hold many lessons, and is shown whole.
    what_happened, root_cause, fix = _FORM.read(text if record.field("id") else "")
    return Lesson(
        id=record_id(record),
        project=layout.project_of(record.path),
        category=entries.topic_of(record),
        title=redact(title_of(record)),
        what_happened=what_happened or text,
        root_cause=root_cause,
        fix=fix,
        severity=record.field("severity"),
        date=date_of(record),
        path=memory.store.storage.locate(record.path),
    )
