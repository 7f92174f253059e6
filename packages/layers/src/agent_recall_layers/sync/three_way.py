"""Merges two edits of a record field by field, given the record that both began with.

Git sees only lines: it takes changes to neighbouring fields for a clash, and would give one side's words the
other's guard.
"""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, NamedTuple

from agent_recall_core.api import Record
from agent_recall_core.store import layout
from agent_recall_layers.sync import conflicts, union_merge
from agent_recall_layers.sync.conflicts import Version

_ABSENT = object()


class _Edits(NamedTuple):
    """What one side did, by the numbers of the base's lines."""

    added: dict[int, list[str]]
    removed: set[int]
    replaced: set[int]


def merged(base: Record, first: Record, second: Record) -> Record:
    """What both changed in different ways becomes a conflict, in which one version holds."""
    base = _base_after_settling(_base_after_settling(base, first, second), second, first)
    sides = (base, first, second)
    meta, disputed = {}, []
    for name in {**second.meta, **first.meta}:
        old, *new = (side.meta.get(name, _ABSENT) for side in sides)
        if old not in new and _ABSENT not in new and union_merge.is_disputed(name, new):
            disputed.append(name)
        if (value := _value(old, *new)) is not _ABSENT:
            meta[name] = value
    texts = _conflicting_texts(*sides)
    if texts:
        coupled = union_merge.PART_OF_TEXT.get(layout.kind_of(base.path), ())
        disputed += [name for name in coupled if first.meta.get(name) != second.meta.get(name)]
        rests = (union_merge.split_text(side.path, side.body)[1] for side in sides)
        body = texts[1] + _lines(*rests) if coupled else second.body
    else:
        body = _lines(*(side.body for side in sides))
    record = second._replace(meta=meta, body=body)
    if not (texts or disputed):
        return record
    shown = texts if len(set(texts)) > 1 else ["", ""]
    versions = [
        Version(text, {name: side.meta.get(name) for name in disputed})
        for text, side in zip(shown, (first, second), strict=True)
    ]
    return conflicts.opened(record, versions)


def _base_after_settling(base: Record, side: Record, other: Record) -> Record:
    """If one side has a conflict that the other has settled, count that conflict as part of the base."""
    versions = conflicts.versions(side)
    if not (versions and conflicts.is_decided_in(other, side)):
        return base
    names = (conflicts.FIELD, *versions[0].fields)
    meta = {name: value for name, value in base.meta.items() if name not in names}
    meta |= {name: side.meta[name] for name in names if name in side.meta}
    text, rest = (
        union_merge.split_text(side.path, side.body)[0],
        union_merge.split_text(base.path, base.body)[1],
    )
    body = text + rest if versions[0].text == text else versions[0].text or base.body
    return base._replace(meta=meta, body=body)


def _conflicting_texts(base: Record, first: Record, second: Record) -> list[str]:
    """Each side's text, if both have changed what the record says; otherwise none."""
    if layout.kind_of(base.path) not in union_merge.PART_OF_TEXT:
        is_overlap = _edits(base.body, first.body).replaced & _edits(base.body, second.body).replaced
        return [first.body, second.body] if is_overlap and first.body != second.body else []
    old, *new = (
        (union_merge.split_text(side.path, side.body)[0], side.meta.get("guard"))
        for side in (base, first, second)
    )
    return [] if old in new or new[0] == new[1] else [text for text, _ in new]


def _value(old: Any, first: Any, second: Any) -> Any:
    if old in (first, second):
        return second if first == old else first
    if not (isinstance(first, list) and isinstance(second, list)):
        return first if second is _ABSENT else second
    removed = (
        [item for item in old if item not in first or item not in second] if isinstance(old, list) else []
    )
    return [item for item in union_merge.joined([first, second]) if item not in removed]


def _lines(base: str, first: str, second: str) -> str:
    """The text with the lines that either side has added, and without those that either has removed."""
    if base in (first, second) or first == second:
        return second if first == base else first
    one, other = _edits(base, first), _edits(base, second)
    removed, lines = one.removed | other.removed, []
    for number, line in enumerate([*base.split("\n"), None]):
        pairs = zip(one.added[number], other.added[number], strict=False)
        same_start = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
        lines += one.added[number] + other.added[number][len(same_start) :]
        if line is not None and number not in removed:
            lines.append(line)
    return "\n".join(lines)


def _edits(base: str, side: str) -> _Edits:
    edits, lines = _Edits(defaultdict(list), set(), set()), side.split("\n")
    matcher = SequenceMatcher(None, base.split("\n"), lines)
    for change, start, end, side_start, side_end in matcher.get_opcodes():
        if change != "equal":
            edits.added[start] += lines[side_start:side_end]
            edits.removed.update(range(start, end))
        if change == "replace":
            edits.replaced.update(range(start, end))
    return edits
