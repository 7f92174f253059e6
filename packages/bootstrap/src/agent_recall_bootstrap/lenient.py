"""Reads what other programs wrote. A value of the wrong type counts as absent."""

import json
import re
from typing import Any

# Compiled on first use, since the prompt hook loads this module and needs neither.
_FRONT_MATTER = r"\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|\Z)"
_FIELD = r"\s*([\w-]+):(?:\s+(.*))?"


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def json_object(document: str) -> dict[str, Any]:
    try:
        return mapping(json.loads(document))
    except (ValueError, RecursionError):
        return {}


def mappings(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def text(value: object) -> str:
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def texts(value: object) -> list[str]:
    return list(filter(None, map(text, value if isinstance(value, list) else [value])))


def whole_number(value: object) -> int:
    """A count. Some writers give 2.0 or "2"."""
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0


def day(value: object) -> str:
    """The date that a timestamp starts with."""
    match = re.match(r"\d{4}-\d\d-\d\d", text(value))
    return match[0] if match else ""


def front_matter(document: str) -> tuple[dict[str, str], str]:
    """The `key: value` lines at any depth, and the body.

    Not YAML: `globs: *.ts` and `description: Fix: the build` are common there, and YAML refuses both.
    """
    match = re.match(_FRONT_MATTER, document[:100_000])
    fields: dict[str, str] = {}
    key = ""
    for line in match[1].splitlines() if match else ():
        if field := re.fullmatch(_FIELD, line):
            key, value = field[1], (field[2] or "").strip()
            fields.setdefault(key, "" if value.rstrip("+-") in (">", "|") else value)
        elif key and line.startswith((" ", "- ")):
            fields[key] = f"{fields[key]} {line.strip().removeprefix('- ')}".strip()
    if not match or not fields:
        return {}, document.strip()
    unquoted = {key: re.sub(r"""^(["'])(.*)\1$""", r"\2", value) for key, value in fields.items()}
    return unquoted, document[match.end() :].strip()
