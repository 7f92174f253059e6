"""Finds out, in a child process, whether the index has kept up with the files.

In a large store, a look at every file takes as long as all the imports of the session-start hook. Usually
nothing has changed, and this way the hook learns that while it does the rest.
"""

import os
import sys
from contextlib import suppress
from typing import NoReturn

from agent_recall_core.store import files, layout


class Lookahead:
    def __init__(self, root: str) -> None:
        self._child = 0
        # Only a process with one thread can fork safely.
        if (
            hasattr(os, "fork")
            and "threading" not in sys.modules
            and os.path.isdir(os.path.join(root, layout.INDEX))
        ):
            with suppress(OSError):
                self._child = os.fork() or _exit_with_answer(root)

    @property
    def is_running(self) -> bool:
        return bool(self._child)

    def finds_no_change(self) -> bool:
        """Wait for the answer, which is False whenever in doubt."""
        try:
            return os.waitpid(self._child, 0)[1] == 0
        except ChildProcessError:
            return False


def _exit_with_answer(root: str) -> NoReturn:
    is_current = False
    try:
        is_current = _is_current(root)
    finally:
        os._exit(0 if is_current else 1)


def _is_current(root: str) -> bool:
    import sqlite3

    from agent_recall_core.index import database

    file = database.file_in(os.path.join(root, layout.INDEX))
    if not os.path.isfile(file):
        return False
    known = dict(sqlite3.connect(file, timeout=0.1).execute("SELECT path, stamp FROM files"))
    # With no record in a plain file, another plugin's storage may hold them all.
    if not any(map(layout.is_record, known)):
        return False
    changed = [path for path, stamp in files.scan(root).items() if known.pop(path, None) != stamp]
    # Any file in a folder may be a record to some plugin. Events are read at every refresh.
    suspects = (path for path in (*changed, *known) if not path.startswith(f"{layout.EVENTS}/"))
    return not any("/" in path or layout.is_record(path) for path in suspects)
