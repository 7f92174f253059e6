"""The built-in storage: a folder of markdown files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agent_recall_core.errors import InputError, StoreError
from agent_recall_core.records import Event, Record
from agent_recall_core.store import events, files, frontmatter, layout, version
from agent_recall_core.store.lock import FileLock
from agent_recall_core.store.rewriting import rewritten

MAX_FILE_BYTES = 16 * 1024 * 1024


class MarkdownStorage:
    def __init__(self, root: str, patience: float) -> None:
        version.check(root)
        self.root, self.patience = root, patience
        self._lock = FileLock(os.path.join(root, layout.LOCAL, "lock"), patience)

    def locate(self, path: str) -> str:
        parts = path.split("/")
        if ".." in parts or os.path.isabs(path) or (os.name == "nt" and ("\\" in path or ":" in path)):
            raise InputError(f"{path!r} is not a path inside the store.")
        return os.path.join(self.root, *parts)

    def scan(self, folder: str = "") -> dict[str, int]:
        return files.scan(self.root, folder)

    def stamp(self, path: str) -> int | None:
        try:
            return files.stamp(os.stat(self.locate(path)))
        except OSError:
            return None

    def read(self, path: str) -> Record | None:
        try:
            with open(self.locate(path), "rb") as file:
                status = os.fstat(file.fileno())
                data = file.read(min(status.st_size, MAX_FILE_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            return Record(path, "", {}, problem=f"it cannot be read ({error.strerror})")
        if status.st_size > MAX_FILE_BYTES:
            problem = f"it is larger than {MAX_FILE_BYTES >> 20} MB, and only that much is searched"
            return Record(path, _salvage(data), {}, status.st_mtime, problem)
        return self.parse(path, data)._replace(modified=status.st_mtime)

    def write(self, record: Record) -> None:
        target = self.locate(record.path)
        with self.lock():
            current = self.read(record.path)
            if current and current.problem:
                raise StoreError(f"{target} is left as it is, because {current.problem}. Mend it by hand.")
            data = self.encode(record, files.read(target) or b"", current)
            files.write(target, data, draft=files.LOCKED_DRAFT)

    def encode(self, record: Record, old: bytes, current: Record | None) -> bytes:
        """The new bytes of a file that has these `old` ones, and reads as `current`."""
        return rewritten(old, record)

    @classmethod
    def parse(cls, path: str, data: bytes) -> Record:
        """The record that a file's bytes hold."""
        try:
            text = files.decode(data)
        except UnicodeError:
            return Record(path, _salvage(data), {}, problem="it is not UTF-8 or UTF-16 text")
        try:
            fields, rest = frontmatter.read(text)
        except ValueError as error:
            return Record(path, text, {}, problem=str(error))
        return cls.assemble(path, fields, rest)

    @classmethod
    def assemble(cls, path: str, fields: Sequence[frontmatter.Field], rest: str) -> Record:
        return Record(path, rest.strip("\n"), {field.name: field.value for field in fields})

    def delete(self, path: str) -> None:
        target = self.locate(path)
        with self.lock():
            if os.path.isdir(folder := os.path.dirname(target)):
                files.remove(os.path.join(folder, files.LOCKED_DRAFT))
                files.remove(target)
                files.sync_folder(folder)

    def append_events(self, new: Sequence[Event]) -> None:
        with self._writing():
            events.append(self.root, new)

    def read_events(self, path: str, bookmark: str) -> tuple[list[Event], str] | None:
        found = events.read(self.root, path, bookmark)
        return found and ([_as_unicode(event) for event in found[0]], found[1])

    @contextmanager
    def lock(self) -> Iterator[None]:
        with self._writing(), self._lock:
            yield

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            version.initialise(self.root)
            yield
        except OSError as error:
            raise StoreError(
                f"Cannot write to the store at {self.root}: {error.strerror or error}. "
                "Check its permissions and free space, or choose another folder with --root."
            ) from error


def _as_unicode(event: Event) -> Event:
    """JSON can hold half a character. The index cannot, and would fail on that log for good."""
    if "".join(event).isascii():
        return event
    return Event(*(field.encode(errors="replace").decode() for field in event))


def _salvage(data: bytes) -> str:
    """As much text as can be had from a file in an unknown encoding."""
    text = data.decode(errors="replace")
    if text.count("\ufffd") >= sum(not char.isascii() for char in text[:100_000]):
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\0", "")
