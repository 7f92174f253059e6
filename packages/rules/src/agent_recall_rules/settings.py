"""What the user has switched on, off or paused. Core's `store/config.py` reads and writes the file."""

import os
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from agent_recall_core.errors import InputError, StoreError
from agent_recall_core.store import config, files, layout

if TYPE_CHECKING:
    from agent_recall_core.loop import Session
    from agent_recall_core.memory import Memory

__all__ = ["Settings", "in_session"]

_ACCEPTED = {
    "guards": "off, warn or enforce",
    "capture": "on or off",
    "exchanges": "off, local or shared",
    "ambient": "on or off",
    "clean_slate": "on or off",
    "reflect_every": "a number, 0 for never",
}
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)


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


def of(memory: "Memory") -> Settings:
    return load(memory.store.root, memory.project)


def in_session(session: "Session") -> Settings:
    """Those in force for a hook, read once for all its handlers."""
    return session.shared(_in_session)


def _in_session(session: "Session") -> Settings:
    return in_force(session.root, session.place.slug)


def load(root: str, project: str) -> Settings:
    try:
        chosen = config.values(root, project)
    except StoreError as error:
        return Settings(problem=str(error))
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
