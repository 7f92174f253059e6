"""The TypeScript version's insights, which lie in three JSON files and are matched by their titles."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from agent_recall_bootstrap.lenient import day, mappings, text, texts, whole_number
from agent_recall_bootstrap.typescript.entries import Entry, JsonFiles, drop, identifier, non_empty, wording
from agent_recall_core.plugins import Event, Record

STATE, _ARCHIVE, _INDEX = SOURCES = ("awareness-state.json", "awareness-archive.json", "insights-index.json")
_NOTES = {"identity": "identity", "trajectory": "trajectory", "blindSpots": "blind-spots"}
_MOST_CONFIRMATIONS = 1000


def entries(files: JsonFiles) -> Iterator[Entry]:
    state = files.read(STATE)
    top, archived = _by_title(state.get("topInsights")), _by_title(files.read(_ARCHIVE, list))
    indexed = _by_title(files.read(_INDEX).get("insights"))
    for key in {**top, **archived, **indexed}:
        # The index alone has the severity, and the others alone the evidence.
        fields = {**indexed.get(key, {}), **archived.get(key, {}), **top.get(key, {})}
        is_active = key in top or not (top or key in archived)
        holders = [path for path, held in zip(SOURCES, (top, archived, indexed), strict=True) if key in held]
        record, events = _insight(key, fields, "active" if is_active else "archived")
        yield Entry(record, holders, partial(_remove, files, key), events)
    for field, name in _NOTES.items():
        lines = [line for line in texts(state.get(field)) if not _is_placeholder(line)]
        meta = {
            "id": identifier(STATE, name),
            "kind": "awareness",
            "title": name.replace("-", " ").capitalize(),
        }
        body = "\n".join(f"- {line}" if field == "blindSpots" else line for line in lines)
        if body:
            record = Record(
                f"awareness/{name}.md", body, non_empty(**meta, date=day(state.get("lastUpdated")))
            )
            yield Entry(record, [STATE], partial(files.edit, STATE, dict, partial(_clear, field)))
    files.read("digest-global/index.json")  # To report it, if it is damaged.
    yield from files.damaged("damaged")


def _is_placeholder(line: str) -> bool:
    return line.startswith("(") and line.endswith(")")


def _by_title(items: object) -> dict[str, dict[str, Any]]:
    return {_key(item): non_empty(**item) for item in reversed(mappings(items)) if _key(item)}


def _key(item: dict[str, Any]) -> str:
    return wording(text(item.get("title")))


def _insight(key: str, fields: dict[str, Any], status: str) -> tuple[Record, list[Event]]:
    memory_id, title = identifier("insight", key), text(fields["title"])
    last = max(text(fields.get("lastConfirmed")), text(fields.get("last_confirmed")))
    origin, *others = dict.fromkeys(
        texts([fields.get("source_project"), *texts(fields.get("projects"))]) or [""]
    )
    times = max(whole_number(fields.get("confirmations")), whole_number(fields.get("confirmed_count")))
    meta = non_empty(
        id=memory_id,
        created=_created(text(fields.get("id"))) or last,
        title=title,
        status=status,
        project=origin,
        severity=text(fields.get("severity")),
        applies_when=list(
            dict.fromkeys(texts(fields.get("appliesWhen")) + texts(fields.get("applies_when")))
        ),
        tags=texts(fields.get("skill_tags")),
        source=text(fields.get("source")),
    )
    # Only the time of the last confirmation is known. The earlier ones are dated with the insight.
    repeats = min(times, _MOST_CONFIRMATIONS) - 1
    moments = [last, *[meta.get("created", last)] * repeats][: max(repeats, 0)]
    events = [
        Event(
            id=f"confirmed:{memory_id}:{number}",
            at=at,
            type="confirmed",
            subject=memory_id,
            project=[*others[number:], origin][0],
        )
        for number, at in enumerate(moments)
    ]
    body = f"{title}\n\n{text(fields.get('evidence'))}".strip()
    return Record(f"insights/typescript--{memory_id}.md", body, meta), events


def _created(their_id: str) -> str:
    """An id such as `insight-1790227001899` ends with the milliseconds of its making."""
    digits = their_id.rpartition("-")[2]
    is_time = len(digits) == 13 and digits.isdecimal()
    return time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(int(digits) / 1000)) if is_time else ""


def _remove(files: JsonFiles, key: str) -> None:
    def is_gone(item: dict[str, Any]) -> bool:
        return _key(item) == key

    def change_state(state: dict[str, Any]) -> None:
        drop(state.get("topInsights"), is_gone)
        drop(state.get("compoundInsights"), lambda item: key in wording(text(item.get("pattern"))))

    files.edit(STATE, dict, change_state)
    files.edit(_ARCHIVE, list, lambda items: drop(items, is_gone))
    files.edit(_INDEX, dict, lambda index: drop(index.get("insights"), is_gone))


def _clear(field: str, state: dict[str, Any]) -> None:
    state[field] = type(state.get(field, ""))()
