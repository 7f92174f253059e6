"""The store's write lock. The operating system holds it, so a killed process cannot leave it behind.

`filelock` does the same, but takes twice as long to import as a bare Python takes to start.

If the holder hangs, a writer gives up after 30 seconds, or 5 in a hook, and names the holder's process.
While the lock keeps changing hands it waits twice as long. An operation on several files is not one
transaction.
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

    def _queue(descriptor: int, seconds: float) -> None:
        time.sleep(0.005)
else:
    import fcntl

    def _try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _queue(descriptor: int, seconds: float) -> None:
        """Wait in the system's queue, since polling lets a busy writer starve the others.

        That wait has no time limit, hence the thread. If we give up, its closing gives the lock back.
        """

        def wait(shared: int) -> None:
            try:
                fcntl.flock(shared, fcntl.LOCK_EX)
            finally:
                os.close(shared)

        waiter = threading.Thread(target=wait, args=[os.dup(descriptor)], daemon=True)
        waiter.start()
        waiter.join(min(seconds, threading.TIMEOUT_MAX))


class FileLock:
    """Excludes other processes and threads. The thread that holds it may enter again."""

    def __init__(self, path: str, timeout: float) -> None:
        self._path = path
        self._timeout = timeout
        self._threads = threading.RLock()
        self._depth = 0
        self._descriptor = -1

    @property
    def descriptor(self) -> int:
        """While it is held. On POSIX, a child process that inherits this holds the lock too."""
        return self._descriptor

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
            _sign(self._descriptor, "")
            os.close(self._descriptor)
        self._threads.release()

    def _acquire(self) -> int:
        files.make_folder(os.path.dirname(self._path))
        descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            if not _take(descriptor, 0):
                self._wait(descriptor)
        except BaseException:
            os.close(descriptor)
            raise
        _sign(descriptor, str(os.getpid()))
        return descriptor

    def _wait(self, descriptor: int) -> None:
        first = self._holder()
        if _take(descriptor, self._timeout):
            return
        if self._holder() == first:
            cause = f"{first} has held the lock {self._path} for {self._timeout:g} s"
        elif _take(descriptor, self._timeout):  # The queue is moving, so it is worth one more wait.
            return
        else:
            cause = f"Other writers have held the lock {self._path} for {2 * self._timeout:g} s"
        raise StoreError(f"{cause}, so nothing was written. Try again when it is free.")

    def _holder(self) -> str:
        try:
            return f"Process {int(files.read(self._path) or b'')}"
        except (OSError, ValueError):
            return "Another process"


def _take(descriptor: int, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while True:
        try:
            _try_lock(descriptor)
            return True
        except (BlockingIOError, PermissionError):
            if (left := deadline - time.monotonic()) <= 0:
                return False
            _queue(descriptor, left)


def _sign(descriptor: int, holder: str) -> None:
    """Name the holder for those who wait, or nobody. Nothing decides by it that a lock is stale."""
    try:
        os.lseek(descriptor, 0, os.SEEK_SET)
        os.write(descriptor, holder.ljust(10).encode())
    except OSError:
        return  # On a full disk the lock is still needed, to delete something.
