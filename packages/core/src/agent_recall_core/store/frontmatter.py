"""Reads and writes YAML front matter.

We write each value as JSON or as a bare word, both of which are YAML. Reading that back needs no YAML
parser, which keeps it out of hooks and makes indexing quick. Anything else goes to PyYAML.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

_BLOCK = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_NOT_TEXT_IN_YAML = frozenset({"true", "false", "null", "yes", "no", "on", "off"})
_MAX_HEADER = 100_000


def split(text: str) -> tuple[str, str]:
    """The front matter block as written, and the rest."""
    match = _BLOCK.match(text, 0, _MAX_HEADER)
    return (match[0], text[match.end() :]) if match else ("", text)


def parse(text: str) -> tuple[dict[str, Any], str]:
    """The front matter and the body. Raises ValueError if the front matter is damaged."""
    header, body = split(text)
    lines = header.strip().split("\n")[1:-1]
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


def _parse_own(lines: list[str]) -> dict[str, Any] | None:
    meta = {}
    for line in lines:
        key, _, value = line.partition(": ")
        if not _is_bare(key):
            return None
        try:
            meta[key] = value if _is_bare(value) else json.loads(value)
        except (ValueError, RecursionError):
            return None
    return meta


def _parse_yaml(header: str) -> dict[str, Any] | None:
    import yaml

    try:
        # Aliases can expand a few lines to gigabytes.
        if sum(isinstance(token, yaml.AliasToken) for token in yaml.scan(header)) > 10:
            raise ValueError("its front matter has more than 10 YAML aliases")
        meta = yaml.safe_load(header)
        if meta is None:
            return {}
        return json.loads(json.dumps(meta, default=_as_text)) if isinstance(meta, dict) else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 2 if error.problem_mark else 1
        raise ValueError(f"its front matter is not valid YAML (line {line}: {error.problem})") from None
    except (yaml.YAMLError, TypeError, RecursionError) as error:
        raise ValueError(f"its front matter is not valid YAML ({type(error).__name__})") from None


def _as_text(value: Any) -> str:
    return str(value.isoformat() if hasattr(value, "isoformat") else value)
