"""Plans and applies an edit of a JSON settings file that is someone else's."""

import copy
import difflib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_recall_core.api import InputError, decode_text, redact, write_atomically
from agent_recall_core.plugins import Launch, SettingsFile

_BACKUP_SUFFIX = ".before-agent-recall"


@dataclass(frozen=True)
class Change:
    path: Path
    old: bytes | None
    new: bytes | None
    """None to delete the file."""
    is_removal: bool
    needs_backup: bool = False

    def diff(self) -> str:
        old, new = (decode_text(data or b"").splitlines() for data in (self.old, self.new))
        return redact(
            "\n".join(difflib.unified_diff(old, new, str(self.path), str(self.path), n=2, lineterm=""))
        )

    def apply(self) -> None:
        backup = _backup_of(self.path)
        # An empty backup says that there was no file.
        if self.needs_backup:
            write_atomically(str(backup), self.old or b"")
        if self.new is None:
            self.path.unlink()
        else:
            mode = 0o600 if self.old is None else self.path.stat().st_mode & 0o777
            write_atomically(str(self.path), self.new, mode=mode)
        if self.is_removal:
            backup.unlink(missing_ok=True)


def plan(file: SettingsFile, launch: Launch, remove: bool) -> Change | None:
    """The edit that adds or removes our entries, or None if there is nothing to do."""
    path = Path(file.path)
    old = _read(path)
    settings = _parse(path, old)
    without_ours, with_ours = copy.deepcopy(settings), copy.deepcopy(settings)
    try:
        file.remove(without_ours)
        if not remove:
            file.add(with_ours, launch)
    except (AttributeError, TypeError):
        raise InputError(
            f"{path} is not laid out as its client expects, so nothing was changed. Mend it."
        ) from None
    changed = without_ours if remove else with_ours
    if changed == settings:
        return None
    if remove and (original := _read(_backup_of(path))) is not None:
        # If nothing else has changed since setup, the original comes back byte for byte.
        undone = _parse(_backup_of(path), original)
        file.add(undone, launch)
        file.remove(undone)
        if undone == changed:
            return Change(path, old, original or None, remove)
    return Change(path, old, _dump(changed, old or b""), remove, needs_backup=without_ours == settings)


def _backup_of(path: Path) -> Path:
    return path.with_name(path.name + _BACKUP_SUFFIX)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _parse(path: Path, data: bytes | None) -> dict[str, Any]:
    try:
        settings = json.loads(decode_text(data or b"").strip() or "{}")
    except ValueError as error:
        raise InputError(
            f"{path} is not valid JSON ({error}), so nothing was changed. Mend it first."
        ) from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} does not hold a JSON object, so nothing was changed. Mend it first.")
    return settings


def _dump(settings: dict[str, Any], like: bytes) -> bytes:
    """With the indentation and line endings that the file had."""
    indent = re.search(r'^([ \t]+)"', decode_text(like), re.MULTILINE)
    text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n" if b"\r\n" in like else "\n").encode(errors="backslashreplace")
