"""Plans and applies the edit of a client's settings file, and keeps a backup with which to undo it."""

import codecs
import copy
import difflib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from agent_recall_cli.clients.approvals import DEFAULT_TOOLS, Approvals
from agent_recall_cli.clients.entries import Settings, commands_in, is_our_server
from agent_recall_cli.setup import replaced
from agent_recall_cli.setup.syntaxes import SYNTAXES
from agent_recall_core.api import InputError, decode_text, redact, write_atomically
from agent_recall_core.plugins import Client, Launch, SettingsFile

_BACKUP_SUFFIX = ".before-agent-recall"
# An empty backup says that there was no file, so that of an empty file holds blanks, which any syntax allows.
_EMPTY_FILE = b" \n \n"


class Document:
    """A settings file as it is now. Raises InputError if it cannot be understood."""

    def __init__(self, file: SettingsFile) -> None:
        self.file, self.path, self._syntax = file, Path(file.path), SYNTAXES[file.syntax]
        try:
            self.data = self.path.read_bytes() if self.path.exists() else None
            self._text = decode_text(self.data or b"")
            self.settings: Settings = self._syntax.load(self._text)
        except OSError as error:
            raise self.error(f"cannot be read ({error.strerror})") from None
        except (ValueError, RecursionError) as error:
            raise self.error(f"is not valid {self._syntax.title} ({error})") from None
        if not isinstance(self.settings, dict):
            raise self.error("does not hold named settings")

    @property
    def comments(self) -> list[str]:
        return sorted(self._syntax.comments(self._text))

    def encode(self, settings: Settings) -> bytes:
        """The file's content with these settings, and with the comments, encoding and line ends it has."""
        data = self.data or b""
        try:
            text = self._syntax.rewrite(self._text, settings)
            if self._syntax.load(text) != settings:
                raise ValueError("it would read differently")
        except Exception as error:  # Each library has errors of its own for a layout that it cannot keep.
            raise self.error(
                f"cannot be edited safely ({error})", "`setup --print` shows what to add"
            ) from None
        marks = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
        mark = next((mark for mark in marks if data.startswith(mark)), b"")
        encoding = marks.get(mark, "utf-8")
        if "\r\n".encode(encoding) in data:
            text = text.replace("\n", "\r\n")
        return mark + text.encode(encoding, errors="backslashreplace")

    def error(self, cause: str, remedy: str = "Mend it first") -> InputError:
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
    approves: bool = False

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


@dataclass(frozen=True)
class Editor:
    """Plans the edits of one file. Each is None if there is nothing to do."""

    file: SettingsFile
    launch: Launch
    approvals: Approvals | None = None

    def addition(self, *, replace: bool, approve: bool | None) -> Change | None:
        """`replace` takes out what ours replace. `approve` gives or withdraws approvals; None leaves them."""
        with self._document() as document:
            return _writable(document, self._addition(document, replace, approve))

    def removal(self) -> Change | None:
        with self._document() as document:
            return _writable(document, self._removal(document))

    def snippet(self, *, approve: bool) -> str:
        """Our entries alone, in the file's syntax."""
        return SYNTAXES[self.file.syntax].rewrite("", self._with_ours({}, replace=False, approve=approve))

    def leaves_our_server(self, *, replace: bool) -> bool:
        with self._document() as document:
            wanted = self._with_ours(document.settings, replace=replace, approve=False)
            return any(map(is_our_server, entries_of(self.file, wanted)))

    @contextmanager
    def _document(self) -> Iterator[Document]:
        document = Document(self.file)
        try:
            yield document
        except (AttributeError, TypeError):
            raise document.error("is not laid out as its client expects") from None

    def _addition(self, document: Document, replace: bool, approve: bool | None) -> Change | None:
        approved = self._approved_by_us(document)
        wanted = self._with_ours(document.settings, replace=replace, approve=bool(approve))
        if self.approvals and approve is False:
            self.approvals.remove(wanted, approved)
        if wanted == document.settings:
            return None
        theirs, backup = self._without_ours(document.settings, approved), None
        if theirs == document.settings:
            backup = _EMPTY_FILE if document.data == b"" else document.data or b""
        elif (replace and replaced.entries(theirs)) or self._is_backup_behind(theirs):
            backup = document.encode(theirs)
        approves = bool(
            self.approvals and self.approvals.given(wanted) > self.approvals.given(document.settings)
        )
        return Change(document.path, document.data, document.encode(wanted), backup=backup, approves=approves)

    def _removal(self, document: Document) -> Change | None:
        approved = self._approved_by_us(document)
        wanted = self._without_ours(document.settings, approved)
        if wanted == document.settings:
            return None
        original = self._backup()
        if original.data is not None:
            # If nothing else has changed since setup, the original comes back byte for byte.
            for replace in (False, True):
                redone = self._with_ours(original.settings, replace=replace, approve=bool(approved))
                if self._without_ours(redone, approved) == wanted and original.comments == document.comments:
                    restored = b"" if original.data == _EMPTY_FILE else original.data or None
                    return Change(document.path, document.data, restored, is_removal=True)
            replaced.restore(wanted, original.settings)
        return Change(document.path, document.data, document.encode(wanted), is_removal=True)

    def _with_ours(self, settings: Settings, *, replace: bool, approve: bool) -> Settings:
        wanted, launch = copy.deepcopy(settings), self.launch
        if replace:
            launch = launch._replace(server=[*launch.server, *replaced.server_options(wanted)])
            replaced.remove(wanted)
        self.file.add(wanted, launch)
        if self.approvals and approve:
            self.approvals.add(wanted)
        return wanted

    def _without_ours(self, settings: Settings, approved: set[str]) -> Settings:
        theirs = copy.deepcopy(settings)
        self.file.remove(theirs)
        if self.approvals:
            self.approvals.remove(theirs, approved)
        return theirs

    def _approved_by_us(self, document: Document) -> set[str]:
        """The tools that `setup` approved. The backup tells which ones the user had approved before."""
        if not (self.approvals and entries_of(self.file, document.settings)):
            return set()
        given = self.approvals.given(document.settings)
        if len(given) < len(DEFAULT_TOOLS) / 2:  # Ours come all at once, so these were given one by one.
            return set()
        return given - self.approvals.given(self._backup().settings)

    def _is_backup_behind(self, theirs: Settings) -> bool:
        """Whether there is none, or it does not know of an approval that the user has given since."""
        backup, approvals = self._backup(), self.approvals
        is_behind = approvals and approvals.given(theirs) - approvals.given(backup.settings)
        return backup.data is None or bool(is_behind)

    def _backup(self) -> Document:
        return Document(self.file._replace(path=self.file.path + _BACKUP_SUFFIX))


def readable_documents(client: Client, home: str) -> Iterator[Document]:
    """Those of a client's settings files that can be understood. `setup` and `doctor` report the others."""
    for file in client.settings_files(home):
        with suppress(InputError):
            yield Document(file)


def entries_of(file: SettingsFile, settings: Settings) -> list[Settings]:
    """The hooks and the server that `setup` looks after. A second server that the user added is theirs."""
    theirs = copy.deepcopy(settings)
    file.remove(theirs)
    left = list(commands_in(theirs))
    return [entry for entry in commands_in(settings) if entry not in left]


def _writable(document: Document, change: Change | None) -> Change | None:
    if change and change.old is not None and not os.access(change.path, os.W_OK):
        raise document.error("is read-only", "`setup --print` shows our entries")
    return change


def _backup_of(path: Path) -> Path:
    return path.with_name(path.name + _BACKUP_SUFFIX)
