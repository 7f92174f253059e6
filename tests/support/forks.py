"""Runs `agent-recall` in a fork of a process that has already imported it, which spares Python's start-up.

A fork has its own memory, environment, folder, file descriptors and exit status. What it cannot show is how
the program starts, so a test gets a new process if it sets REAL_PROCESSES or a variable that Python reads at
start-up, such as PYTHONPATH.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

# macOS has `fork`, but its system libraries do not survive one.
CAN_FORK = sys.platform == "linux"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
_busy = threading.Lock()


def run(command, *, stdin, cwd, timeout):
    """Like `subprocess.run`, with the output captured as text."""
    # Calls from several threads are meant to overlap.
    if _may_fork() and _busy.acquire(blocking=False):
        try:
            return _run_forked(command, stdin=stdin, cwd=cwd, timeout=timeout)
        finally:
            _busy.release()
    return subprocess.run(
        command, input=stdin, cwd=cwd, capture_output=True, encoding="utf-8", timeout=timeout
    )


def _may_fork():
    starts_alike = _read_at_start_up(os.environ) == _read_at_start_up(ENVIRONMENT)
    return CAN_FORK and starts_alike and not os.environ.get("REAL_PROCESSES")


def _read_at_start_up(environment):
    prefixes = ("PYTHON", "LC_", "LANG", "LD_")
    return {name: value for name, value in environment.items() if name.startswith(prefixes)}


def _run_forked(command, *, stdin, cwd, timeout):
    umask = os.umask(0o077)
    os.umask(umask)
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(stdin, encoding="utf-8")
        status = _ask_server(
            command=command,
            environment=dict(os.environ),
            cwd=os.path.abspath(cwd or os.curdir),
            umask=umask,
            streams=list(map(str, streams)),
            timeout=timeout,
        )
        stdout, stderr = (stream.read_text(encoding="utf-8") for stream in streams[1:])
    return subprocess.CompletedProcess(command, status, stdout, stderr)


def _ask_server(**request):
    server = _server()
    print(json.dumps(request), file=server.stdin, flush=True)
    status = server.stdout.readline()
    assert status, "The fork server has ended. REAL_PROCESSES=1 runs the test without it."
    return int(status)


@cache
def _server():
    server = subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("fork_server.py")],
        env=ENVIRONMENT | {"HOME": os.devnull},
        cwd=Path(__file__).parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(server.communicate)
    return server
