"""`config.json`: settings for the whole store, which each project can override under `projects`, or pause."""

import json
import os
import re
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from agent_recall_core.errors import InputError, StoreError
from agent_recall_core.store import files, layout

_ACCEPTED = {
    "guards": "off, warn or enforce",
    "capture": "on or off",
    "exchanges": "off, local or shared",
    "ambient": "on or off",
    "clean_slate": "on or off",
    "reflect_every": "a number, 0 for never",
}
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_MAX_BYTES = 1 << 20
_STRING_OR_COMMENT = r"""(?s)("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')|//[^\n]*|/\*.*?\*/"""


class Settings(NamedTuple):
    guards: str = "enforce"
    capture: bool = True
    reflect_every: int = 20
    ambient: bool = True
    clean_slate: bool = False
    """Whether to volunteer only the project's own memories and the rules."""
    exchanges: str = "local"
    """Whether each turn of a session is kept, and whether it may leave this machine."""
    problem: str = ""
    """What in the file was not understood. The default stands in for it."""

    @property
    def keeps_exchanges(self) -> bool:
        return self.capture and self.exchanges != "off"


def load(root: str, project: str) -> Settings:
    try:
        config = _read(root)
    except StoreError as error:
        return Settings(problem=str(error))
    stated = [*config.items(), *config.get("projects", {}).get(project, {}).items()]
    chosen = {name: value for name, value in stated if value is not None}
    values: dict[str, Any] = {}
    for name in _ACCEPTED.keys() & chosen.keys():
        try:
            values[name] = parse(name, chosen[name])
        except InputError as error:
            values["problem"] = str(error)
    return Settings(**values)


def in_force(root: str, project: str) -> Settings:
    chosen = load(root, project)
    return chosen._replace(guards="off", capture=False) if minutes_paused(root, project) else chosen


def minutes_paused(root: str, project: str) -> int:
    """0 if the project is not paused."""
    end = files.read(_pause_file(root, project)) or b""
    return max(-int((time.time() - int(end)) // 60), 0) if end.isdigit() else 0


def pause(root: str, project: str, minutes: float) -> None:
    """No guard is checked and nothing is captured for that long, on this machine."""
    files.write(_pause_file(root, project), b"%d" % (time.time() + minutes * 60))


def resume(root: str, project: str) -> None:
    files.remove(_pause_file(root, project))


def _pause_file(root: str, project: str) -> str:
    return os.path.join(root, layout.LOCAL, "paused", project)


def save(root: str, project: str, name: str, value: object) -> None:
    """Set one value for a project, or for every project if none is given. Other keys stay."""
    config = _read(root)
    section = config.setdefault("projects", {}).setdefault(project, {}) if project else config
    section[name] = parse(name, value)
    _write(root, config)


def read_config(root: str, name: str) -> dict[str, Any]:
    """What a plugin or feature keeps under its own name; empty if nothing. Raises StoreError."""
    found = _read(root).get(name, {})
    if not isinstance(found, dict):
        raise StoreError(f'"{name}" in {os.path.join(root, layout.CONFIG)} must be an object. Mend it.')
    return found


def save_section(root: str, name: str, values: Mapping[str, object]) -> None:
    """Replace a section, or remove it if there are no values. Hold the storage's lock."""
    config = {**_read(root), name: dict(values)}
    if not values:
        del config[name]
    _write(root, config)


def move(root: str, old: str, new: str) -> None:
    """Give one project's settings to another, whose own win."""
    config = _read(root)
    if old in (projects := config.get("projects", {})):
        projects[new] = {**projects.pop(old), **projects.get(new, {})}
        _write(root, config)


def parse(name: str, value: object) -> str | bool | int:
    if name not in _ACCEPTED:
        raise InputError(f"There is no setting {name!r}. The settings are {', '.join(_ACCEPTED)}.")
    text = str(value).strip().lower().removesuffix(".0")
    if name == "guards" and text in ("off", "warn", "enforce"):
        return text
    if name == "exchanges" and text in ("local", "shared", *_SWITCH):
        return {True: "local", False: "off"}[_SWITCH[text]] if text in _SWITCH else text
    if _ACCEPTED[name] == "on or off" and text in _SWITCH:
        return _SWITCH[text]
    if name == "reflect_every" and text.isdecimal() and len(text) < 10:
        return int(text)
    raise InputError(f"The setting {name} must be {_ACCEPTED[name]}, not {value!r}.")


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
