"""File primitives: durable writes, lenient reads and a quick scan. Hooks load this, hence no pathlib."""

import errno
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

LOCKED_DRAFT = ".draft.tmp"
"""Writers that hold the store's lock share one draft's name, so that killed ones leave no pile of copies."""
_LOCKED_BYTE = (1 << 31) - 2
_BINARY = getattr(os, "O_BINARY", 0)
_DIRECTORY = getattr(os, "O_DIRECTORY", 0)


def decode(data: bytes, errors: str = "strict") -> str:
    """Text from a file as editors save it: UTF-8, or UTF-16 with a BOM, and any line ending.

    Raises UnicodeDecodeError for anything else, unless `errors` names another way, as for `bytes.decode`.
    """
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", errors)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def read_from(path: str, offset: int) -> bytes:
    """The rest of a file, or with a negative offset its end. Empty for what is no readable file."""
    try:
        if not os.path.isfile(path):  # Opening a pipe would hang.
            return b""
        with open(path, "rb") as file:
            file.seek(offset if offset >= 0 else max(os.fstat(file.fileno()).st_size + offset, 0))
            return file.read()
    except (OSError, ValueError):
        return b""


def read_json(path: str) -> Any:
    """The file's value, or None if there is no file. Raises ValueError if it is not JSON."""
    data = read(path)
    return None if data is None else json.loads(decode(data).strip() or "null")


def make_folder(path: str, *, durable: bool = False) -> None:
    """Create the folder and its parents, each for the owner alone."""
    if not os.path.isdir(path):
        if (parent := os.path.dirname(path)) != path:
            make_folder(parent, durable=durable)
        os.makedirs(path, 0o700, exist_ok=True)
        if durable:
            sync_folder(parent)


def write(path: str, data: bytes, *, durable: bool = True, mode: int = 0o600, draft: str = "") -> None:
    """Replace the file in one step, so that no reader and no crash finds half of it."""
    path = os.path.realpath(path)
    folder = os.path.dirname(path)
    make_folder(folder, durable=durable)
    if draft:
        remove(os.path.join(folder, draft))
    draft = os.path.join(folder, draft or f".{os.urandom(6).hex()}.tmp")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode), "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                flush_to_disk(file.fileno())
        _replace(draft, path)
    except BaseException:
        remove(draft)
        raise
    if durable:
        sync_folder(folder)


def _replace(draft: str, path: str) -> None:
    """Windows refuses while a reader or a virus scanner has the file open."""
    for pause in (0.01, 0.05, 0.2, 0.7):
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(draft, path)


def add_missing_lines(path: str, wanted: Iterable[str]) -> None:
    """In one step, for files in which half a line would mean something else."""
    old = read(path) or b""
    present = old.splitlines()
    if missing := [line for text in wanted if (line := text.encode(errors="replace")) not in present]:
        gap = b"\n" if old and not old.endswith(b"\n") else b""
        write(path, old + gap + b"".join(line + b"\n" for line in missing))


def append_lines(path: str, lines: list[str], *, durable: bool = True) -> None:
    """Append with one system call, which keeps the lines of parallel writers apart."""
    make_folder(os.path.dirname(path), durable=durable)
    data = "".join(f"{line}\n" for line in lines).encode(errors="replace")
    with open(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | _BINARY, 0o600), "a+b", 0) as file:
        _exclude_other_appenders(file.fileno())
        if size := file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":  # A writer died in mid-line; its stump must not spoil ours.
                data = b"\n" + data
        while data:
            data = data[file.write(data) :]
        if durable:
            flush_to_disk(file.fileno())
    if durable and not size:
        sync_folder(os.path.dirname(path))


def _exclude_other_appenders(descriptor: int) -> None:
    """Windows appends by a seek and a write, which another process can come between.

    The lock lasts until the file is closed. It is on a byte far past the end, so that readers do not meet it.
    """
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        for _ in range(1000):
            try:
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                return
            except PermissionError:
                time.sleep(0.002)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)


def json_lines(data: bytes | None) -> list[dict[str, Any]]:
    """The objects of a JSON lines file, without its damaged lines."""
    rows = []
    for line in (data or b"").splitlines():
        try:
            rows.append(json.loads(line))
        except (ValueError, RecursionError):
            continue
    return [row for row in rows if isinstance(row, dict)]


def remove(path: str) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(path)


def names_in(folder: str) -> list[str]:
    """The visible entries of a folder, sorted; none if it is missing."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        return []


def stamp(status: os.stat_result) -> int:
    """A number that changes when the file does, even if an editor puts its modification time back."""
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size))


def scan(root: str, folder: str = "") -> dict[str, int]:
    """The stamp of every visible file below `folder`, by its path from `root`."""
    stamps: dict[str, int] = {}
    pending = [f"{folder}/" if folder else ""]
    followed: set[str] = set()
    while pending:
        prefix = pending.pop()
        for entry in _entries(os.path.join(root, prefix)):
            if entry.name[0] == ".":
                continue
            path = prefix + entry.name
            try:
                if entry.is_file():
                    stamps[path] = stamp(entry.stat())
                elif entry.is_dir() and (not entry.is_symlink() or _leads_out(root, path, followed)):
                    pending.append(f"{path}/")
            except OSError:
                continue  # Deleted since it was listed.
    return stamps


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    """Listed through a descriptor where there are such, which nearly halves the cost of each `stat`."""
    descriptor = None
    try:
        descriptor = os.open(folder, os.O_RDONLY | _DIRECTORY) if os.scandir in os.supports_fd else None
        with os.scandir(folder if descriptor is None else descriptor) as entries:
            yield from entries
    except OSError:
        return
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _leads_out(root: str, link: str, followed: set[str]) -> bool:
    """Whether a linked folder holds files that the scan does not reach in another way."""
    target, inside = os.path.realpath(os.path.join(root, link)) + os.sep, os.path.realpath(root) + os.sep
    if target in followed or target.startswith(inside) or inside.startswith(target):
        return False
    followed.add(target)
    return True


def flush_to_disk(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's cache. Not every file system there can do better."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)


def sync_folder(folder: str) -> None:
    """Flush the folder's list of names, without which a power cut can lose a file that was flushed itself."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_disk(descriptor)
        finally:
            os.close(descriptor)


# As plugins know them, without this module's name before them.
decode_text, write_atomically = decode, write
