"""Plans and applies an edit of a settings file that is someone else's."""

import codecs
import copy
import difflib
import os
from dataclasses import dataclass
from pathlib import Path

from agent_recall_cli.clients.entries import Settings
from agent_recall_cli.setup import earlier
from agent_recall_cli.setup.syntaxes import SYNTAXES
from agent_recall_core.api import InputError, decode_text, redact, write_atomically
from agent_recall_core.plugins import Launch, SettingsFile

_BACKUP_SUFFIX = ".before-agent-recall"
# An empty backup says that there was no file, so that of an empty file holds blanks, which any syntax allows.
_EMPTY_FILE = b" \n \n"


class Document:
    """A settings file as it is now. Raises InputError if it cannot be understood."""

    def __init__(self, path: Path, syntax: str) -> None:
        self.path, self._syntax = path, SYNTAXES[syntax]
        try:
            self.data = path.read_bytes() if path.exists() else None
            self._text = decode_text(self.data or b"")
            self.settings: Settings = self._syntax.load(self._text)
        except OSError as error:
            raise self.refusal(f"cannot be read ({error.strerror})") from None
        except (ValueError, RecursionError) as error:
            raise self.refusal(f"is not valid {self._syntax.title} ({error})") from None
        if not isinstance(self.settings, dict):
            raise self.refusal("does not hold named settings")

    @property
    def comments(self) -> list[str]:
        return sorted(self._syntax.comments(self._text))

    def holding(self, settings: Settings) -> bytes:
        """The file's content with these settings, and with the comments, encoding and line ends it has."""
        data = self.data or b""
        try:
            text = self._syntax.rewrite(self._text, settings)
            if self._syntax.load(text) != settings:
                raise ValueError("it would read differently")
        except Exception as error:  # Each library has errors of its own for a layout that it cannot keep.
            raise self.refusal(
                f"cannot be edited safely ({error})", "`setup --print` shows what to add"
            ) from None
        marks = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
        mark = next((mark for mark in marks if data.startswith(mark)), b"")
        encoding = marks.get(mark, "utf-8")
        if "\r\n".encode(encoding) in data:
            text = text.replace("\n", "\r\n")
        return mark + text.encode(encoding, errors="backslashreplace")

    def refusal(self, cause: str, remedy: str = "Mend it first") -> InputError:
        return InputError(f"{self.path} {cause}, so it was not touched. {remedy}.")


@dataclass(frozen=True)
class Change:
    path: Path
    old: bytes | None
    new: bytes | None
    """None to delete the file."""
    is_removal: bool = False
    backup: bytes | None = None
    """The file without our entries, if that has to be kept. An empty one says that there was no file."""

    def diff(self) -> str:
        old, new = (decode_text(data or b"").splitlines() for data in (self.old, self.new))
        return redact(
            "\n".join(difflib.unified_diff(old, new, str(self.path), str(self.path), n=2, lineterm=""))
        )

    def apply(self) -> None:
        if self.backup is not None:
            write_atomically(str(_backup_of(self.path)), self.backup)
        if self.new is None:
            self.path.resolve().unlink()
        else:
            mode = 0o600 if self.old is None else self.path.stat().st_mode & 0o777
            write_atomically(str(self.path), self.new, mode=mode)
        if self.is_removal:
            _backup_of(self.path).unlink(missing_ok=True)


def plan(file: SettingsFile, launch: Launch, remove: bool = False, replace: bool = False) -> Change | None:
    """The edit that adds or removes our entries, if there is one to make. `replace` retires earlier ones."""
    document = Document(Path(file.path), file.syntax)
    try:
        change = _removal(file, document, launch) if remove else _addition(file, document, launch, replace)
    except (AttributeError, TypeError):
        raise document.refusal("is not laid out as its client expects") from None
    if change and change.old is not None and not os.access(change.path, os.W_OK):
        raise document.refusal("is read-only", "`setup --print` shows our entries")
    return change


def snippet(file: SettingsFile, launch: Launch) -> str:
    """Our entries alone, in the file's syntax."""
    settings: Settings = {}
    file.add(settings, launch)
    return SYNTAXES[file.syntax].rewrite("", settings)


def _addition(file: SettingsFile, document: Document, launch: Launch, replace: bool) -> Change | None:
    wanted, theirs = copy.deepcopy(document.settings), _without_ours(file, document.settings)
    retires = replace and earlier.is_present(wanted)
    if retires:
        if earlier.has_all_tools(wanted):
            launch = launch._replace(server=[*launch.server, "--full"])
        earlier.retire(wanted)
    file.add(wanted, launch)
    if wanted == document.settings:
        return None
    backup = None
    if theirs == document.settings:
        backup = _EMPTY_FILE if document.data == b"" else document.data or b""
    elif retires or not _backup_of(document.path).exists():
        backup = document.holding(theirs)
    return Change(document.path, document.data, document.holding(wanted), backup=backup)


def _removal(file: SettingsFile, document: Document, launch: Launch) -> Change | None:
    wanted = _without_ours(file, document.settings)
    if wanted == document.settings:
        return None
    original = Document(_backup_of(document.path), file.syntax)
    if original.data is not None:
        # If nothing else has changed since setup, the original comes back byte for byte.
        for replaced in (False, True):
            undone = copy.deepcopy(original.settings)
            if replaced:
                earlier.retire(undone)
            file.add(undone, launch)
            if _without_ours(file, undone) == wanted and original.comments == document.comments:
                restored = b"" if original.data == _EMPTY_FILE else original.data or None
                return Change(document.path, document.data, restored, is_removal=True)
        earlier.reinstate(wanted, original.settings)
    return Change(document.path, document.data, document.holding(wanted), is_removal=True)


def _without_ours(file: SettingsFile, settings: Settings) -> Settings:
    theirs = copy.deepcopy(settings)
    file.remove(theirs)
    return theirs


def _backup_of(path: Path) -> Path:
    return path.with_name(path.name + _BACKUP_SUFFIX)
