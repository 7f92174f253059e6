"""Reads front matter, and changes fields in it without touching the rest.

We write each value as JSON or as a bare word, both of which are YAML. Exactly that is read back here, which
keeps a YAML parser out of hooks. Whatever a person has written goes to `yaml_fields`.
"""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

_BLOCK = re.compile(r"\s*+---[ \t]*+(?=\n)(?s:.*?)\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_NOT_TEXT_IN_YAML = frozenset({"true", "false", "null", "yes", "no", "on", "off"})
_DECODER = json.JSONDecoder(parse_constant=str)
MAX_DEPTH = 50


class Field(NamedTuple):
    name: str
    value: Any
    start: int
    """Where it starts in the text between the two rules."""
    end: int
    """Where its value ends, which is before any comment."""


def split(text: str) -> tuple[str, str]:
    """The front matter block as written, and the rest."""
    match = _BLOCK.match(text)
    return (match[0], text[match.end() :]) if match else ("", text)


def read(text: str) -> tuple[list[Field], str]:
    """The fields in their order, and all that follows them. Raises ValueError if they are damaged."""
    header, rest = split(text)
    fields = _fields(_parts(header)[1]) if header else None
    # Without fields, what looks like front matter is prose between two horizontal rules.
    return ([], text) if fields is None else (fields, rest)


def parse(text: str) -> tuple[dict[str, Any], str]:
    """The front matter and the body. Raises ValueError if the front matter is damaged."""
    fields, rest = read(text)
    return {field.name: field.value for field in fields}, rest.strip("\n")


def render(meta: Mapping[str, Any]) -> str:
    lines = "".join(f"{_line(name, value)}\n" for name, value in meta.items())
    return f"---\n{lines}---\n"


def update(header: str, meta: Mapping[str, Any]) -> str:
    """A front matter block that says `meta`, in which only the fields that differ are written anew."""
    opening, source, closing = _parts(header)
    fields = _fields(source) or []
    pending = dict(meta)
    for field in reversed(fields):
        if field.name not in pending:
            source = _without(source, field)
        elif not is_same(value := pending.pop(field.name), field.value):
            source = source[: field.start] + _changed(source, field, value) + source[field.end :]
    indent = re.search(r"(?m)^ *(?=[^\s#])|\Z", source)
    source += "".join(f"{indent and indent[0]}{_line(name, value)}\n" for name, value in pending.items())
    updated = opening + source + closing
    # An anchor that went with its value, or one mapping in braces, cannot be changed field by field.
    return updated if _says(updated, meta) else render(meta)


def is_same(value: object, other: object) -> bool:
    """As JSON, to which a tuple is a list and 1 is not true."""
    return json.dumps(value, sort_keys=True) == json.dumps(other, sort_keys=True)


def own_fields(source: str) -> list[Field] | None:
    """The fields, if each line is exactly as we would write it."""
    fields, start = [], 0
    for line in source.split("\n")[:-1]:
        name, _, written = line.partition(": ")
        try:
            value = written if _is_bare(written) else _DECODER.decode(written)
        except (ValueError, RecursionError):
            return None
        if not _is_bare(name) or written != _scalar(value):
            return None
        fields.append(Field(name, value, start, start + len(line)))
        start += len(line) + 1
    return fields


def _parts(header: str) -> tuple[str, str, str]:
    """The opening rule, the lines between, and the closing rule."""
    start = header.index("\n", header.index("---")) + 1
    end = header.rindex("\n", 0, -1) + 1
    return header[:start], header[start:end], header[end:]


def _fields(source: str) -> list[Field] | None:
    if _bracket_depth(source) > MAX_DEPTH:
        raise ValueError(f"its front matter is nested more than {MAX_DEPTH} deep")
    fields = own_fields(source)
    if fields is not None:
        return fields
    from agent_recall_core.store import yaml_fields

    found = yaml_fields.read(source, MAX_DEPTH)
    return None if found is None else [Field(*field) for field in found]


def _without(source: str, field: Field) -> str:
    start = source.rfind("\n", 0, field.start) + 1
    return source[:start] + source[source.index("\n", field.end) + 1 :]


def _changed(source: str, field: Field, value: object) -> str:
    """The field with another value. A list with an item on each line keeps that form as it grows."""
    written = source[field.start : field.end]
    dash = re.search(r"\n *- ", written)
    if dash and isinstance(field.value, list) and isinstance(value, list):
        kept, added = value[: len(field.value)], value[len(field.value) :]
        if kept == field.value and source[field.end] == "\n":
            return written + "".join(dash[0] + _scalar(item) for item in added)
    return _line(field.name, value)


def _says(header: str, meta: Mapping[str, Any]) -> bool:
    try:
        return is_same(parse(header)[0], dict(meta))
    except ValueError:
        return False


def _line(name: str, value: object) -> str:
    return f"{_scalar(name)}: {_scalar(value)}"


def _is_bare(value: object) -> bool:
    return isinstance(value, str) and bool(_WORD.fullmatch(value)) and value.lower() not in _NOT_TEXT_IN_YAML


def _scalar(value: object) -> str:
    if _is_bare(value):
        return str(value)
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _bracket_depth(source: str) -> int:
    """Found before parsing, since PyYAML takes seconds over a few thousand brackets."""
    if source.count("[") + source.count("{") <= MAX_DEPTH:
        return 0
    marks = re.findall(r'"(?:[^"\\\n]|\\.)*+"?|([][{}])', source)
    return max(accumulate(1 if mark in "[{" else -1 for mark in marks if mark), default=0)
