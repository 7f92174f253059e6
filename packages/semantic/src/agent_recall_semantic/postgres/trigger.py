"""Asks for a sync without waiting for it. Writes and hooks load this module, so it stays light."""

import os
import sys
import time
from contextlib import suppress

from agent_recall_semantic.postgres import state_file

REQUEST = "request"
"""A file that is there from when a sender is started until it is about to look at the store."""
_SENDER_PRESUMED_DEAD_AFTER = 60


def age(path: str) -> float:
    """Seconds since a file was written; infinite if there is none."""
    try:
        return abs(time.time() - os.stat(path).st_mtime)
    except OSError:
        return float("inf")


def touch(path: str) -> None:
    os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
    os.utime(path)


def request_sync(root: str) -> None:
    """Start a sender, unless one is on its way. A request that fails loses nothing: any later one serves."""
    request = state_file(root, REQUEST)
    if age(request) > _SENDER_PRESUMED_DEAD_AFTER:
        with suppress(OSError, RuntimeError):
            touch(request)
            _start_sender(root)


def _start_sender(root: str) -> None:
    import subprocess
    import threading

    sender = subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.sender", root],
        cwd=root,
        # A client waits until everything that holds its hook's output has ended.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )
    threading.Thread(target=sender.wait, daemon=True).start()  # Or a server would collect zombies.
