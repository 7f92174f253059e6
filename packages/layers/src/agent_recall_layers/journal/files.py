"""Journal files: their names, their sections, and what the newest ones say. The briefing imports this.

An entry that is dated in the future does not count as the latest until its date comes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from agent_recall_core import clock
from agent_recall_core.index.passages import sections
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.redact import redact
from agent_recall_core.text.slug import slug

# The heading that we write, then others that mean the same.
JOURNAL_SECTIONS = {
    "brief": ("Brief", "Summary", "摘要", "概要"),
    "qa": ("Q&A Log", "Q&A", "问答"),
    "completed": ("Completed", "Done", "已完成"),
    "status": ("Status", "状态"),
    "blockers": ("Blockers", "Blocked", "Blocker", "阻塞", "阻塞项"),
    "next": ("Next", "Next step", "Next steps", "下一步"),
    "decisions": ("Decisions", "Decision", "决定", "决策"),
    "reflection": ("Reflection", "反思"),
    "files": ("Files Changed", "Files"),
    "observations": ("Observations", "观察"),
}
_KEYS = {heading.lower(): key for key, headings in JOURNAL_SECTIONS.items() for heading in headings}
_NOTHING = frozenset({"none", "nothing", "no", "n/a", "no blockers", "无", "没有", "暂无"})
_LABELLED_ITEM = r"(?m)^([-*] +)([\w ]{1,20})[:：] *(?=\S)"
_ENTRIES_SEARCHED = 40


class Latest(NamedTuple):
    """Where a project stands, by its newest entries."""

    date: str = ""
    summary: str = ""
    next: str = ""
    blocked: str = ""
    status: str = ""


def journal_folder(project: str) -> str:
    return f"{layout.project_folder(project)}/journal"


def archive_folder(project: str) -> str:
    return f"{journal_folder(project)}/archive"


def write(memory: Memory, save_type: str, topic: str, body: str, meta: Mapping[str, object]) -> Record:
    """Add an entry, named `{date}--{saveType}--{lines}L--{slug}.md`. Empty fields are left out."""
    meta = {"date": clock.today(), **{name: value for name, value in meta.items() if value}}
    name = f"{meta['date']}--{save_type}--{len(body.splitlines())}L--{slug(topic)}"
    with memory.writing():
        return memory.store.create(journal_folder(memory.project), name, body, meta)


def compose(parts: Mapping[str, str]) -> str:
    return "\n\n".join(f"## {heading}\n\n{_as_subsection(text)}" for heading, text in parts.items() if text)


def texts_under(record: Record, name: str) -> list[str]:
    """The text of each section with this key or heading, subsections included."""
    lines, found = record.body.split("\n"), []
    parts = [part for part in sections(record.body) if part.heading]
    end = 0
    for position, part in enumerate(parts):
        if part.lines.start >= end and _key(part.heading) == _key(name):
            starts = (later.lines.start for later in parts[position + 1 :])
            level = _level(lines[part.lines.start])
            end = next((start for start in starts if _level(lines[start]) <= level), len(lines))
            found.append(redact("\n".join(lines[part.lines.start + 1 : end]).strip()))
    return [text for text in found if text]


def items_under(record: Record, name: str) -> list[str]:
    """The bullets of such sections, or the whole text of one that is no list."""
    parts = (re.split(r"(?m)^(?:[-*+]|\d+[.)]) +", text) for text in texts_under(record, name))
    items = (item.strip() for part in parts for item in part)
    return [item for item in items if item and not _says_nothing(item)]


def section(record: Record, name: str) -> str:
    """The last such section of the file, since later saves are appended."""
    return _without_label(next(reversed(texts_under(record, name)), ""), name)


def summary(record: Record) -> str:
    return section(record, "brief") or redact(next((p.text for p in sections(record.body) if p.text), ""))


def is_whole_save(record: Record) -> bool:
    """Whether an entry sums up a session, as opposed to adding one thing to the journal."""
    return record.field("source") not in ("transcript", "section", "write")


def latest(store: Store, project: str) -> Latest:
    """The newest summary, with the next step, blockers and status that still stand."""
    found = {"date": "", "summary": ""}
    for day, records in _saves(store, project):
        summed_up = [each for each in records if each.field("source") != "section" or section(each, "brief")]
        if summed_up and not found["date"]:
            found |= {"date": day, "summary": _joined(map(summary, summed_up))}
        for field, key in (("next", "next"), ("blocked", "blockers"), ("status", "status")):
            if field not in found and any(said := [section(record, key) for record in records]):
                found[field] = _joined(said)
        if any(map(is_whole_save, records)):  # What it leaves out no longer holds.
            break
    return Latest(**found)


def _saves(store: Store, project: str) -> Iterator[tuple[str, list[Record]]]:
    """The newest entries one by one, except that the sessions which `saveall` joined come as one."""
    entries = store.index.latest(_ENTRIES_SEARCHED, kind="journal", project=project)
    pages = store.index.latest(kind="rollup", project=project, since=entries[-1].date if entries else "")
    joined_at = dict(sorted((page.date, page.created) for page in pages))
    together: list[Record] = []
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if record := store.storage.read(entry.path):
            together.append(record)
            is_joined = "" < record.field("created") <= joined_at.get(entry.date, "")
            if not (is_joined and following and following.date == entry.date):
                yield entry.date, together
                together = []


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(text for text in dict.fromkeys(texts) if text and not _says_nothing(text))


def _says_nothing(text: str) -> bool:
    return text.lower().strip("-*_.。() ") in _NOTHING


def _key(heading: str) -> str:
    name = heading.lower().strip(" #*:：")
    return _KEYS.get(name, name)


def _without_label(text: str, name: str) -> str:
    """Drop a label that repeats the heading, as in `- Next: …`, and the bullet of a single item."""
    if not text.startswith(("- ", "* ")):
        return text
    text = re.sub(_LABELLED_ITEM, lambda item: item[1] if _key(item[2]) == _key(name) else item[0], text)
    return text if "\n" in text else text[2:].lstrip()


def _level(line: str) -> int:
    return len(line) - len(line.lstrip("#"))


def _as_subsection(text: str) -> str:
    """The text as one section: its code block closed, and its own headings moved below ours."""
    for closing in ("", "\n```", "\n~~~"):
        if sections(f"{text}{closing}\n# end")[-1][:2] == ("end", ""):
            text += closing
            break
    lines = text.split("\n")
    for part in sections(text) if "#" in text else ():
        if part.heading and _level(lines[part.lines.start]) <= 2:
            lines[part.lines.start] = "##" + lines[part.lines.start]
    return "\n".join(lines)
