"""Reads and writes YAML front matter.

We write each value as JSON or as a bare word, both of which are YAML. Reading that back, or the dates,
words and lists that people mostly write, needs no YAML parser. That keeps it out of hooks, and makes indexing
several times as quick. Anything else goes to PyYAML.
"""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

_BLOCK = re.compile(r"\s*+---[ \t]*+(?=\n)(?s:.*?)\n(?:---|\.\.\.)[ \t]*+(?:\n|\Z)")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_NOT_TEXT_IN_YAML = frozenset({"true", "false", "null", "yes", "no", "on", "off"})
_SYNTAX = frozenset(":#?[]{}")
MAX_YAML = 100_000
MAX_DEPTH = 50
_MAX_ALIASES = 10


def split(text: str) -> tuple[str, str]:
    """The front matter block as written, and the rest."""
    match = _BLOCK.match(text)
    return (match[0], text[match.end() :]) if match else ("", text)


def parse(text: str) -> tuple[dict[str, Any], str]:
    """The front matter and the body. Raises ValueError if the front matter is damaged."""
    header, body = split(text)
    lines = header.strip().split("\n")[1:-1]
    if _bracket_depth(header) > MAX_DEPTH:
        raise ValueError(f"its front matter is nested more than {MAX_DEPTH} deep")
    meta = _parse_own(lines)
    if meta is None:
        meta = _parse_yaml("\n".join(lines))
    if meta is None:  # Prose between two horizontal rules.
        return {}, text.strip("\n")
    return meta, body.strip("\n")


def render(meta: Mapping[str, Any]) -> str:
    lines = "".join(f"{_scalar(key)}: {_scalar(value)}\n" for key, value in meta.items())
    return f"---\n{lines}---\n"


def _is_bare(value: object) -> bool:
    return isinstance(value, str) and bool(_WORD.fullmatch(value)) and value.lower() not in _NOT_TEXT_IN_YAML


def _scalar(value: object) -> str:
    if _is_bare(value):
        return str(value)
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _bracket_depth(header: str) -> int:
    """Found before parsing, since PyYAML takes seconds over a few thousand brackets."""
    if header.count("[") + header.count("{") <= MAX_DEPTH:
        return 0
    marks = re.findall(r'"(?:[^"\\\n]|\\.)*+"?|([][{}])', header)
    return max(accumulate(1 if mark in "[{" else -1 for mark in marks if mark), default=0)


def _parse_own(lines: list[str]) -> dict[str, Any] | None:
    meta: dict[str, Any] = {}
    listing, dash = "", ""
    try:
        for line in lines:
            indent, is_item, item = line.partition("- ")
            if listing and is_item and not indent.strip(" ") and dash in ("", f"{indent}-"):
                meta[listing], dash = [*(meta[listing] or ()), _plain(item)], f"{indent}-"
                continue
            key, colon, value = f"{line} ".partition(": ")
            if not (colon and _is_bare(key)):
                return None
            listing, dash = "" if value else key, ""
            meta[key] = _value(value[:-1]) if value else None
    except (ValueError, RecursionError):
        return None
    return meta


def _value(text: str) -> Any:
    if _is_bare(text):
        return text
    try:
        return json.loads(text)
    except ValueError:
        is_list = text.startswith("[") and text.endswith("]")
        return [_plain(item.strip(" ")) for item in text[1:-1].split(",")] if is_list else _plain(text)


def _plain(text: str) -> str:
    """Words or a date, which YAML too reads as just that text."""
    is_date = re.fullmatch(r"[12][0-9]{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])", text)
    is_words = text[:1].isalpha() and text.isprintable() and _SYNTAX.isdisjoint(text) and text[-1] != " "
    if not (is_date or is_words) or text.lower() in _NOT_TEXT_IN_YAML:
        raise ValueError(text)
    return text


def _parse_yaml(header: str) -> dict[str, Any] | None:
    if len(header) > MAX_YAML:
        if re.match(r"[\w-]+:\s", header):
            raise ValueError(f"its front matter is longer than {MAX_YAML:,} characters")
        return None
    import yaml

    try:
        _check_size(header)
        meta = yaml.safe_load(header)
        if meta is None:
            return {}
        return json.loads(json.dumps(meta, default=_as_text)) if isinstance(meta, dict) else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        raise ValueError(f"its front matter is not valid YAML (line {line}: {error.problem})") from None
    except (yaml.YAMLError, TypeError, RecursionError) as error:
        raise ValueError(f"its front matter is not valid YAML ({type(error).__name__})") from None


def _check_size(header: str) -> None:
    import yaml

    depth = aliases = 0
    for event in yaml.parse(header):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise ValueError(f"its front matter is nested more than {MAX_DEPTH} deep")
        if aliases > _MAX_ALIASES:  # They can expand a few lines to gigabytes.
            raise ValueError(f"its front matter has more than {_MAX_ALIASES} YAML aliases")


def _as_text(value: Any) -> str:
    return str(value.isoformat() if hasattr(value, "isoformat") else value)
