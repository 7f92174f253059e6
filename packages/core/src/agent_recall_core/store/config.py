"""`config.json`: plugins' sections, and values that each project can override under `projects`."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from agent_recall_core.errors import StoreError
from agent_recall_core.store import files, layout

_MAX_BYTES = 1 << 20
_STRING_OR_COMMENT = r"""(?s)("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|//[^\n]*|/\*.*?\*/"""


def values(root: str, project: str) -> dict[str, Any]:
    """What is stated for a project, or else for the whole store. Raises StoreError."""
    config = _read(root)
    stated = [*config.items(), *config.get("projects", {}).get(project, {}).items()]
    return {name: value for name, value in stated if value is not None}


def save_value(root: str, project: str, name: str, value: object) -> None:
    """For a project, or for every project if none is given. Hold the storage's lock."""
    config = _read(root)
    section = config.setdefault("projects", {}).setdefault(project, {}) if project else config
    section[name] = value
    _write(root, config)


def read_config(root: str, name: str) -> dict[str, Any]:
    """What a plugin or feature keeps under its own name; empty if nothing. Raises StoreError."""
    found = _read(root).get(name, {})
    if not isinstance(found, dict):
        raise StoreError(f'"{name}" in {os.path.join(root, layout.CONFIG)} must be an object. Mend it.')
    return found


def save_section(root: str, name: str, section: Mapping[str, object]) -> None:
    """Replace a section, or remove it if it is empty. Hold the storage's lock."""
    config = {**_read(root), name: dict(section)}
    if not section:
        del config[name]
    _write(root, config)


def move(root: str, old: str, new: str) -> None:
    """Give one project's settings to another, whose own win."""
    config = _read(root)
    if old in (projects := config.get("projects", {})):
        projects[new] = {**projects.pop(old), **projects.get(new, {})}
        _write(root, config)


def _write(root: str, config: dict[str, Any]) -> None:
    path = os.path.join(root, layout.CONFIG)
    if _without_comments(old := _text_of(path)) != old:
        raise StoreError(f"{path} has comments, which would be lost. Change it by hand, or remove them.")
    text = json.dumps(config, indent=2, ensure_ascii=False) + "\n"
    files.write(path, text.encode(errors="backslashreplace"))


def _text_of(path: str) -> str:
    data = files.read(path) or b""
    if len(data) > _MAX_BYTES:
        raise ValueError(f"it is larger than {_MAX_BYTES >> 20} MB")
    return files.decode(data)


def _loads(text: str) -> Any:
    """A comment or a trailing comma must not turn capture back on."""
    try:
        return json.loads(text.strip() or "{}")
    except ValueError:
        import json5

        return json5.loads(text) if _without_comments(text).strip() else {}


def _without_comments(text: str) -> str:
    return re.sub(_STRING_OR_COMMENT, r"\1", text)


def _read(root: str) -> dict[str, Any]:
    path = os.path.join(root, layout.CONFIG)
    try:
        config = _loads(_text_of(path)) or {}
    except (OSError, ValueError, RecursionError) as error:
        reason = re.sub(r"^<string>:(\d+)", r"line \1:", str(error))  # As json5 names a line.
        raise StoreError(f"{path} cannot be read as JSON ({reason}). Mend it or delete it.") from None
    projects = config.get("projects", {}) if isinstance(config, dict) else None
    if not isinstance(projects, dict) or not all(isinstance(section, dict) for section in projects.values()):
        raise StoreError(f'{path} must hold an object, with an object for each of its "projects". Mend it.')
    return dict(config)
