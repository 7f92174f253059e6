"""Makes a record whole again after git has merged two edits of it.

Git is told to keep the lines of both, so that a pull never stops. Where both sides changed the same place,
their lines stand one after the other: a field twice, or the end of the front matter again inside the body.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from agent_recall_core.records import Record
from agent_recall_core.store import files, frontmatter, layout
from agent_recall_layers.sync import conflicts
from agent_recall_layers.sync.conflicts import Version

REVISION = "text_revision"
# These describe the text, and so are never taken from another version than it.
PART_OF_TEXT = {"correction": ("guard", "compiled", "unguarded", "stops", "passes"), "insight": ("title",)}
_EITHER_WILL_DO = ("created", "updated", "date", "said", "compiled", "superseded_by", REVISION)
# Each copy of a store makes these for itself.
PAGES = ("room", "rollup")
_ENDED = ("retracted", "superseded")
_FIELD_LINES = re.compile(r"(?m)^(?:[a-z_]+:(?: .*)?\n(?: .*\n)*+)++(---\n)?")
_EVIDENCE = re.compile(r"(?m)\n+(?=^##[ \xa0]Evidence[^\S\n]*$)")


def repaired(record: Record, fields: Sequence[frontmatter.Field]) -> Record:
    """A record as it was read, with what a merge has doubled in it taken apart."""
    bodies, later_fields = _bodies(record)
    values: defaultdict[str, list[Any]] = defaultdict(list)
    for field in (*fields, *later_fields):
        values[field.name].append(field.value)
    if len(bodies) == 1 and len(values) == len(fields):
        return record
    texts = [split_text(record.path, body)[0] for body in bodies]
    meta = {name: joined(found) for name, found in values.items()}
    differing = [name for name, found in values.items() if any(value != found[0] for value in found)]
    disputed = [name for name in differing if is_disputed(name, values[name])]
    is_reworded = len(set(texts)) > 1
    coupled = PART_OF_TEXT.get(layout.kind_of(record.path), ())
    if is_reworded or set(disputed) & set(coupled):
        disputed += [name for name in coupled if name in differing]
    record = record._replace(meta=meta, body=_with_lines_of(bodies[-1], bodies[:-1], record.path))
    if not (is_reworded or disputed) or record.field("kind") in PAGES:
        return record
    count = max([len(texts), *(len(values[name]) for name in disputed)])
    versions = [
        Version(_nth(texts, n) if is_reworded else "", {name: _nth(values[name], n) for name in disputed})
        for n in range(count)
    ]
    return conflicts.opened(record, versions)


def needs_repair(record: Record, data: bytes) -> bool:
    """Whether a record was read from a file in which a merge had doubled something."""
    fields, rest = frontmatter.read(files.decode(data))
    return len({field.name for field in fields}) < len(fields) or rest.strip("\n") != record.body


def split_text(path: str, body: str) -> tuple[str, str]:
    """What a record says, and the evidence or the paragraphs that follow it and only ever grow."""
    is_rule = layout.kind_of(path) == "correction"
    gap = _EVIDENCE.search(body) if is_rule else re.search("\n\n", body)
    return (body[: gap.start()], body[gap.start() :]) if gap else (body, "")


def revision(old: Record, new: Record) -> str:
    """A value for the last field when a rule or an insight is reworded; otherwise empty.

    If two copies both change that line and the text below it, git keeps the two versions apart.
    """
    before, after = (split_text(each.path, each.body)[0] for each in (old, new))
    is_marked = before != after and layout.kind_of(new.path) in PART_OF_TEXT
    return f"r{zlib.crc32(after.encode(errors='replace')):08x}" if is_marked else ""


def has_conflict(text: str) -> bool:
    """Whether git's conflict markers stand outside the code blocks."""
    prose = "".join(text.split("```")[::2])
    return all(re.search(f"(?m)^{sign * 7} ", prose) for sign in "<>")


def joined(values: list[Any]) -> Any:
    """A list that stands twice has the items of both. Of any other value, the later holds."""
    if len(values) > 1 and all(isinstance(value, list) for value in values):
        return list({repr(item): item for value in values for item in value}.values())
    return values[-1]


def is_disputed(name: str, values: list[Any]) -> bool:
    if name in _EITHER_WILL_DO or all(value == values[0] for value in values):
        return False
    if name == "status" and all(value in _ENDED for value in values):
        return False
    return name == "guard" or not all(isinstance(value, list) for value in values)


def _bodies(record: Record) -> tuple[list[str], list[frontmatter.Field]]:
    """The body of each version, and the fields that stand between them."""
    bodies, fields, start = [], [], 0
    text = f"{record.body}\n"
    for match in _FIELD_LINES.finditer(text):
        # Git puts them right under the first version's last line. An example has its own opening rule.
        line_before = text[text.rfind("\n", 0, max(match.start() - 1, 0)) + 1 : match.start()].strip()
        if not match[1] or line_before in ("", "---") or text.count("```", start, match.start()) % 2:
            continue
        try:
            found, _ = frontmatter.read(f"---\n{match[0]}")
        except ValueError:
            continue
        if any(field.name in (*record.meta, "history", "said") for field in found):
            bodies.append(text[start : match.start()].strip("\n"))
            fields += found
            start = match.end()
    return [*bodies, text[start:].strip("\n")], fields


def _with_lines_of(body: str, others: Sequence[str], path: str) -> str:
    """A body with what the others have added after their text."""
    text, rest = split_text(path, body)
    for other in reversed(others):
        earlier = split_text(path, other)[1]
        held = set(earlier.split("\n"))
        if added := [line for line in rest.split("\n") if not line or line not in held]:
            gap = "\n" if earlier and layout.kind_of(path) == "correction" else "\n\n"
            rest = (earlier + gap + "\n".join(added).strip("\n")).rstrip("\n")
    return text + rest


def _nth(values: list[Any], number: int) -> Any:
    return values[min(number, len(values) - 1)]
