"""The store's write lock. The operating system holds it, so a killed process cannot leave it behind.

`filelock` does the same, but takes twice as long to import as a bare Python takes to start.
"""

import os
import sys
import threading
import time

from agent_recall_core.errors import StoreError
from agent_recall_core.store import files

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FileLock:
    """Excludes other processes and threads. The thread that holds it may enter again."""

    def __init__(self, path: str, timeout: float) -> None:
        self._path = path
        self._timeout = timeout
        self._threads = threading.RLock()
        self._depth = 0
        self._descriptor = -1

    def __enter__(self) -> None:
        self._threads.acquire()
        try:
            if not self._depth:
                self._descriptor = self._acquire()
        except BaseException:
            self._threads.release()
            raise
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if not self._depth:
            os.close(self._descriptor)
        self._threads.release()

    def _acquire(self) -> int:
        files.make_folder(os.path.dirname(self._path))
        deadline = time.monotonic() + self._timeout
        while True:
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
            try:
                _try_lock(descriptor)
                _sign(descriptor)
                return descriptor
            except OSError as error:
                os.close(descriptor)
                if not isinstance(error, BlockingIOError | PermissionError):
                    raise
            if time.monotonic() > deadline:
                raise StoreError(
                    f"{self._holder()} has held the lock {self._path} for {self._timeout:g} s, "
                    "so nothing was written. Try again when it has finished."
                )
            time.sleep(0.005)

    def _holder(self) -> str:
        try:
            return f"Process {int(files.read(self._path) or b'')}"
        except (OSError, ValueError):
            return "Another process"


def _sign(descriptor: int) -> None:
    """Only for the message of those who wait in vain. Nothing decides by it that a lock is stale."""
    try:
        os.write(descriptor, b"%-10d" % os.getpid())
    except OSError:
        return  # On a full disk the lock is still needed, to delete something.
