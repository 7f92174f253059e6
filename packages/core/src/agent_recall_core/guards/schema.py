"""Validates a guard that someone wrote, and brings it to one canonical form."""

import json
from collections.abc import Mapping
from typing import Any

from agent_recall_core.errors import InputError

_ACTIONS = ("deny", "ask", "warn")
_ACCESS = ("write", "create", "edit", "delete", "read", "any")
_SUBJECTS = ("command", "paths", "text", "code", "imports", "tool")
_KEYS = (*_SUBJECTS, "access", "arguments", "branch", "unless", "requires", "instead")
_SPELLINGS = {
    "commands": "command",
    "path": "paths",
    "import": "imports",
    "tools": "tool",
    "except": "unless",
}
_CONFLICTS = {"command": ("code", "imports", "access"), "tool": ("code", "imports")}
_MAX_ENTRIES = 200
_MAX_LENGTH = 500


def validate(data: object) -> dict[str, Any]:
    if isinstance(data, str):
        try:
            data = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f'The guard is not JSON ({error}). Write it like {{"command": "npm"}}.'
            ) from None
    fields = _mapping({"any": data} if isinstance(data, list) else data)
    action = fields.pop("action", "deny")
    if action not in _ACTIONS:
        raise InputError(f'The guard\'s "action" is {action!r}. It accepts {", ".join(_ACTIONS)}.')
    listed = fields.pop("any", [{}])
    if not isinstance(listed, list) or not 0 < len(listed) <= _MAX_ENTRIES:
        raise InputError(f'The guard\'s "any" accepts a list of 1 to {_MAX_ENTRIES} guards.')
    # Keys beside "any" are shared by its entries.
    checks = [_check(fields | _mapping(entry)) for entry in listed]
    guard = checks[0] if len(checks) == 1 else {"any": checks}
    return guard if action == "deny" else guard | {"action": action}


def _mapping(data: object) -> dict[str, object]:
    if not isinstance(data, Mapping):
        raise InputError(f'A guard is a mapping such as {{"command": "npm"}}, not {type(data).__name__}.')
    return {
        _SPELLINGS.get(str(key), str(key)): value
        for key, value in data.items()
        if value not in (None, [], {})
    }


def _check(fields: dict[str, object]) -> dict[str, Any]:
    for key in fields:
        if key not in _KEYS:
            raise InputError(
                f'The guard has an unknown key "{key}". It accepts {", ".join(_KEYS)}, '
                "and at the top level any and action."
            )
    if fields.keys().isdisjoint(_SUBJECTS):
        raise InputError(f"The guard names nothing to stop. Give one of {', '.join(_SUBJECTS)}.")
    for key, others in _CONFLICTS.items():
        for other in others:
            if key in fields and other in fields:
                raise InputError(f'"{other}" can\'t narrow "{key}". List them as two guards under "any".')
    check: dict[str, Any] = {
        key: _arguments(fields[key]) if key == "arguments" else _strings(key, fields[key])
        for key in _KEYS
        if key in fields
    }
    if "access" in check:
        check["access"] = [access for entry in check["access"] for access in entry.split("|")]
        if not set(check["access"]) <= set(_ACCESS):
            raise InputError(
                f'The guard\'s "access" is {fields["access"]!r}. It accepts {", ".join(_ACCESS)}.'
            )
    for key in ("command", "paths"):
        for entry in check.get(key, ()):
            if entry.startswith("^") or any(sign in entry for sign in ("\\s", "\\b", "(?", "\\.*")):
                raise InputError(f'The guard\'s "{key}" holds a regex, {entry!r}. It accepts * and a|b only.')
    return check


def _arguments(value: object) -> dict[str, list[str]]:
    if not isinstance(value, Mapping):
        raise InputError('The guard\'s "arguments" accepts a mapping of names to globs: {"model": "opus*"}.')
    return {str(name): _strings(f"arguments.{name}", globs, scalars=True) for name, globs in value.items()}


def _strings(key: str, value: object, *, scalars: bool = False) -> list[str]:
    entries: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
    if scalars:
        entries = [str(entry).lower() if isinstance(entry, int | float) else entry for entry in entries]
    is_valid = all(
        isinstance(entry, str) and entry.strip() and len(entry) <= _MAX_LENGTH for entry in entries
    )
    if not is_valid or not 0 < len(entries) <= _MAX_ENTRIES:
        raise InputError(
            f'The guard\'s "{key}" accepts a string of 1 to {_MAX_LENGTH} characters, '
            f"or a list of up to {_MAX_ENTRIES} of them."
        )
    # Spaces matter in text, as in "var ".
    return list(dict.fromkeys(entry if key in ("text", "code") else entry.strip() for entry in entries))
