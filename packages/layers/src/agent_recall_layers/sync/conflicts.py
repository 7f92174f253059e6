"""A record that two copies of the store both changed: one version holds, and the others are kept beside it.

All versions are listed in the field `merge_conflict`. The conflict is open while the record says what one of
them says, so an edit ends it too.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from agent_recall_core.records import Record
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line

FIELD, REPLACED = layout.MERGE_FIELDS
"""The second lists the opposite records from another machine that this one has replaced unasked."""
SETTLED = "merge_settled"
"""Lists what the user has decided, so that a machine that has not heard of it yet cannot bring it back."""


class Version(NamedTuple):
    text: str
    """The paragraphs that open the body. Empty if the versions differ only in fields."""
    fields: Mapping[str, Any]
    """The fields that belong to this version. One that it lacks is None."""

    def describe(self, length: int) -> str:
        shown = sorted(self.fields.keys() - {"compiled", "said"})
        fields = ", ".join(f"{name}: {json.dumps(self.fields[name], ensure_ascii=False)}" for name in shown)
        return one_line(" ".join(filter(None, [self.text and f'"{self.text}"', fields])), length)


def is_open(record: Record) -> bool:
    found = versions(record)
    if record.field("status") in ("retracted", "superseded"):
        return bool(found) and "status" in found[0].fields
    return len(found) > 1 or bool(replaced_ids(record))


def versions(record: Record) -> list[Version]:
    """The versions of an open conflict, first the one that holds. Otherwise none."""
    found = _listed(record)
    current = next((version for version in found if _is_current(record, version)), None)
    if current is None or current == _chosen(record, found):
        return []
    return [current, *(version for version in found if version != current)]


def opened(record: Record, sides: Sequence[Version]) -> Record:
    """The record, which is as the last of these versions has it, with one holding and all listed.

    The last holds, unless the user has chosen already, or it would leave a rule without a guard.
    """
    if chosen := _chosen(record, sides):
        return _with_fields(_switched(record, sides[-1], chosen), {FIELD: None})
    guarded = [version for version in sides if version.fields.get("guard")]
    record = _switched(record, sides[-1], (guarded or sides)[-1])
    earlier = [version for version in _listed(record) if version not in sides]
    return _with_fields(record, {FIELD: [version._asdict() for version in (*sides, *earlier)]})


def settled(record: Record, current: Version, chosen: Version) -> Record:
    """The record as the chosen version has it, without the others."""
    choices = [*record.items(SETTLED), _choice(_listed(record), chosen)]
    return _with_fields(_switched(record, current, chosen), {FIELD: None, SETTLED: choices})


def acknowledged(record: Record, replaced_id: str) -> Record:
    others = [each for each in record.items(REPLACED) if each != replaced_id]
    return _with_fields(record, {REPLACED: others or None, SETTLED: [*record.items(SETTLED), replaced_id]})


def replaced_ids(record: Record) -> list[str]:
    return [each for each in record.items(REPLACED) if each not in record.items(SETTLED)]


def is_decided_in(record: Record, disputed: Record) -> bool:
    """Whether a record has ended, by `settle` or by an edit, the conflict that another copy of it shows."""
    sides = _listed(disputed)
    is_edited = _listed(record) == sides and not versions(record)
    return is_edited or _chosen(record, sides) is not None


def _listed(record: Record) -> list[Version]:
    listed = record.meta.get(FIELD)
    return [
        Version(str(entry.get("text") or ""), entry["fields"])
        for entry in (listed if isinstance(listed, list) else [])
        if isinstance(entry, dict) and isinstance(entry.get("fields"), dict)
    ]


def _chosen(record: Record, sides: Sequence[Version]) -> Version | None:
    return next((version for version in sides if _choice(sides, version) in record.items(SETTLED)), None)


def _choice(sides: Sequence[Version], chosen: Version) -> str:
    """Names a decision without its words, and alike on every machine."""
    names = [sorted(version.describe(10_000) for version in sides), chosen.describe(10_000)]
    return f"c{zlib.crc32(json.dumps(names).encode()):08x}"


def _switched(record: Record, old: Version, new: Version) -> Record:
    body = new.text + record.body.removeprefix(old.text) if new.text else record.body
    return _with_fields(record._replace(body=body), new.fields)


def _is_current(record: Record, version: Version) -> bool:
    has_text = not version.text or f"{record.body}\n".startswith(f"{version.text}\n")
    return has_text and all(record.meta.get(name) == value for name, value in version.fields.items())


def _with_fields(record: Record, fields: Mapping[str, Any]) -> Record:
    meta = {**record.meta, **fields}
    for name, value in fields.items():
        # `guard: null` means no guard, and a missing one is compiled from the words.
        if value is None and not (name == "guard" and name in record.meta):
            del meta[name]
    return record._replace(meta=meta)
