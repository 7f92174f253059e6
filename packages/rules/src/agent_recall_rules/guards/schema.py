"""Validates a guard that someone wrote, and brings it to one canonical form."""

import json
from collections.abc import Mapping
from typing import Any

from agent_recall_core.errors import InputError
from agent_recall_rules.guards import regex

# Every key, with a right guard that uses it. An error about the key shows that guard.
_EXAMPLES: dict[str, dict[str, object]] = {
    "command": {"command": "npm|yarn install *"},
    "paths": {"paths": ["vendor/", "re:_pb2\\.py$"]},
    "text": {"paths": "*.ts", "text": "re:@ts-(ignore|nocheck)"},
    "code": {"paths": "*.py", "code": "re:\\bprint\\("},
    "imports": {"imports": "moment"},
    "tool": {"tool": "WebFetch"},
    "message": {"command": "git commit", "message": "!re:\\A[A-Z]+-\\d+ "},
    "reply": {"reply": "re:(?i)absolutely right"},
    "at": {"at": "stop", "changed": "*.py", "without_running": "pytest"},
    "access": {"paths": ".env", "access": "read"},
    "arguments": {"tool": "Agent", "arguments": {"model": "opus*"}},
    "branch": {"command": "git commit", "branch": "main"},
    "within": {"command": "npm", "within": ["web/", "!web/legacy/"]},
    "changed": {"command": "git commit", "changed": "*.py", "without_running": "pytest"},
    "without_running": {"command": "git push", "without_running": ["pytest", "make test"]},
    "without_changing": {"at": "stop", "changed": "src/api/", "without_changing": "docs/api.md"},
    "unless": {"command": "pytest", "unless": "uv run"},
    "requires": {"command": "helm upgrade", "requires": "--wait"},
    "instead": {"command": "npm", "instead": "pnpm"},
    "action": {"command": "git push", "action": "ask"},
    "any": {"any": [{"command": "npm"}, {"paths": "package-lock.json"}]},
}
_KEYS = tuple(key for key in _EXAMPLES if key not in ("action", "any"))
_ACTIONS = ("deny", "ask", "warn", "remind")
_ACCESS = ("write", "create", "edit", "delete", "read", "any")
_CALL_SUBJECTS = ("command", "paths", "text", "code", "imports", "tool", "message")
_HISTORY = ("changed", "without_running", "without_changing")
_GLOB_KEYS = ("paths", "within", "changed", "without_changing")
_TEXT_KEYS = ("text", "code", "message", "reply")
_SPELLINGS = {
    "commands": "command",
    "path": "paths",
    "import": "imports",
    "tools": "tool",
    "except": "unless",
}
_CONFLICTS = {
    "command": ("code", "imports", "access"),
    "tool": ("code", "imports"),
    "message": ("code", "imports", "access", "tool"),
}
_MESSAGE_COMMANDS = ("git commit", "gh pr create")
_MAX_ENTRIES = 200
_MAX_LENGTH = 500


def validate(data: object) -> dict[str, Any]:
    if isinstance(data, str):
        try:
            data = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise _error("command", f"The guard is not JSON ({error}).") from None
    shared = _mapping({"any": data} if isinstance(data, list) else data)
    listed = shared.pop("any", [{}])
    if not isinstance(listed, list) or not 0 < len(listed) <= _MAX_ENTRIES:
        raise _error("any", f'The guard\'s "any" accepts a list of 1 to {_MAX_ENTRIES} guards.')
    entries = [shared | _mapping(entry) for entry in listed]
    action = _action([entry.pop("action", "deny") for entry in entries])
    checks = [_check(entry, action) for entry in entries]
    guard = checks[0] if len(checks) == 1 else {"any": checks}
    return guard if action == "deny" else guard | {"action": action}


def _error(key: str, problem: str) -> InputError:
    return InputError(f"{problem} A right guard: {json.dumps(_EXAMPLES[key])}")


def _mapping(data: object) -> dict[str, object]:
    if not isinstance(data, Mapping):
        raise _error("command", f"A guard is a mapping, not {type(data).__name__}.")
    return {
        _SPELLINGS.get(str(key), str(key)): value
        for key, value in data.items()
        if value not in (None, [], {})
    }


def _action(actions: list[object]) -> str:
    """The one action of a guard. Where its entries both deny and ask, it asks."""
    for action in actions:
        if action not in _ACTIONS:
            raise _error("action", f'The guard\'s "action" is {action!r}. It accepts {", ".join(_ACTIONS)}.')
    distinct = sorted(set(map(str, actions)))
    if len(distinct) > 1 and distinct != ["ask", "deny"]:
        raise _error("action", f'A guard has one "action", not {" and ".join(distinct)}. Make two rules.')
    return distinct[0]


def _check(fields: dict[str, object], action: str) -> dict[str, Any]:
    _reject_unknown_keys(fields)
    if "reply" in fields:
        fields.setdefault("at", "stop")
    if "at" in fields:
        _validate_turn_end(fields, action)
    else:
        _validate_call(fields)
    if "message" in fields:
        fields.setdefault("command", _MESSAGE_COMMANDS)
    check = {key: _value(key, fields[key]) for key in _KEYS if key in fields}
    if "message" in check and not all(map(_has_message, check["command"])):
        raise _error("message", '"message" is that of a commit or a pull request. For others use "text".')
    return check


def _reject_unknown_keys(fields: dict[str, object]) -> None:
    for key in fields:
        if key == "any":
            raise _error("any", 'The guard has an "any" inside "any". List all its guards at the top level.')
        if key not in _KEYS:
            from difflib import get_close_matches

            nearest = [*get_close_matches(key, _EXAMPLES, n=1), "command"][0]
            raise _error(nearest, f'The guard has an unknown key "{key}". It accepts {", ".join(_EXAMPLES)}.')


def _validate_turn_end(fields: dict[str, object], action: str) -> None:
    if fields["at"] not in ("stop", ["stop"]):
        raise _error("at", f'The guard\'s "at" is {fields["at"]!r}. It accepts only "stop".')
    cause = "reply" if "reply" in fields else "at"
    for key in (*_CALL_SUBJECTS, "access", "arguments", "unless", "requires"):
        if key in fields:
            raise _error(
                cause,
                f'"{key}" is about one call, but "{cause}" is checked at the end of a turn. '
                'Name files with "changed", or list two guards under "any".',
            )
    if action != "remind" and fields.keys().isdisjoint(("reply", *_HISTORY)):
        raise _error("at", f'"at" alone would hold every turn. Add reply, {", ".join(_HISTORY)}.')


def _validate_call(fields: dict[str, object]) -> None:
    if fields.keys().isdisjoint(_CALL_SUBJECTS):
        for key in _HISTORY:
            if key in fields:
                raise _error(key, f'"{key}" needs a moment to be checked: add "command", or "at": "stop".')
        raise _error(
            "within" if "within" in fields else "command",
            f"The guard names nothing to stop. Give one of {', '.join(_CALL_SUBJECTS)}, reply.",
        )
    for key, others in _CONFLICTS.items():
        for other in others:
            if key in fields and other in fields:
                raise _error("any", f'"{other}" can\'t narrow "{key}". List them as two guards under "any".')


def _has_message(pattern: str) -> bool:
    return not {"git", "gh", "glab", "*"}.isdisjoint(pattern.replace("|", " ").split())


def _value(key: str, value: object) -> Any:
    if key == "at":
        return "stop"
    if key == "arguments":
        return _arguments(value)
    entries = _strings(key, value)
    if key == "access":
        entries = [access for entry in entries for access in entry.split("|")]
        if not set(entries) <= set(_ACCESS):
            raise _error(key, f'The guard\'s "access" is {value!r}. It accepts {", ".join(_ACCESS)}.')
    for entry in entries:
        _validate_entry(key, entry)
    return entries


def _validate_entry(key: str, entry: str) -> None:
    if regex.is_pattern(entry):
        if key not in _GLOB_KEYS + _TEXT_KEYS:
            raise _error(key, f'The guard\'s "{key}" takes no regex, such as {entry!r}.')
        if problem := regex.syntax_error(entry):
            raise _error(
                key,
                f'The guard\'s "{key}" holds a bad pattern, {entry!r}: {problem}. '
                "Patterns are RE2, which has no lookahead, lookbehind or backreference.",
            )
    elif key in (*_GLOB_KEYS, "command", "without_running") and _looks_like_regex(entry):
        advice = 'Start it with "re:".' if key in _GLOB_KEYS else "It accepts * and a|b only."
        raise _error(key, f'The guard\'s "{key}" holds a regex, {entry!r}. {advice}')


def _looks_like_regex(entry: str) -> bool:
    return entry.startswith("^") or any(sign in entry for sign in ("\\s", "\\b", "(?", "\\.*"))


def _arguments(value: object) -> dict[str, list[str]]:
    if not isinstance(value, Mapping):
        raise _error("arguments", 'The guard\'s "arguments" accepts a mapping of names to globs.')
    return {str(name): _strings("arguments", globs) for name, globs in value.items()}


def _strings(key: str, value: object) -> list[str]:
    entries: list[Any] = list(value) if isinstance(value, list | tuple) else [value]
    if key == "arguments":
        entries = [str(entry).lower() if isinstance(entry, int | float) else entry for entry in entries]
    is_valid = all(
        isinstance(entry, str) and entry.strip() and len(entry) <= _MAX_LENGTH for entry in entries
    )
    if not is_valid or not 0 < len(entries) <= _MAX_ENTRIES:
        raise _error(
            key,
            f'The guard\'s "{key}" accepts a string of 1 to {_MAX_LENGTH} characters, '
            f"or a list of up to {_MAX_ENTRIES} of them.",
        )
    # Spaces matter in text, as in "var ".
    return list(dict.fromkeys(entry if key in _TEXT_KEYS else entry.strip() for entry in entries))
