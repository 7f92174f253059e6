"""Runs `agent-recall` in the test's own process, from its entry point, with streams of its own."""

import gc
import os
import signal
import sys
import tempfile
import threading
from contextlib import ExitStack, chdir, contextmanager
from subprocess import CompletedProcess

import pytest

from agent_recall_cli.main import main
from agent_recall_core import api

# They start the other programs, or are servers.
_NEED_A_PROCESS = {"doctor", "mcp"}
# Python and some libraries read these only once.
_READ_AT_START_UP = ("PYTHON", "LC_", "LANG", "LD_", "TZ", "HF_")
_usual_environment = {}


def note_environment():
    """Call it before the first test."""
    _usual_environment.update(os.environ)


def can_run(command):
    """Whether a process of its own would prove nothing more."""
    changed = (name for name, value in os.environ.items() if _usual_environment.get(name) != value)
    return (
        os.name == "posix"
        and not os.environ.get("REAL_PROCESSES")
        and threading.current_thread() is threading.main_thread()  # Calls from threads are meant to overlap.
        and _NEED_A_PROCESS.isdisjoint(command)
        and not any(name.startswith(_READ_AT_START_UP) for name in changed)
    )


def run(command, *, stdin, cwd, timeout):
    """Like `subprocess.run`, with the output captured as text."""
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        files[0].write(stdin)
        files[0].seek(0)
        with chdir(cwd or os.curdir), _time_limit(timeout):
            status = _run_with_streams(command, files)
        return CompletedProcess(command, status, _written_to(files[1]), _written_to(files[2]))


@contextmanager
def _time_limit(seconds):
    handler = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("The program took too long."))
    signal.alarm(seconds)
    try:
        yield
    finally:
        is_in_time = signal.alarm(0)
        signal.signal(signal.SIGALRM, handler)
    assert is_in_time, "The program took too long."  # A hook swallows every error.


def _written_to(file):
    file.seek(0)
    return file.read()


def _run_with_streams(command, files):
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            patch.setattr(sys, name, _redirect(number, files[number], stack))
        patch.setattr(sys, "argv", command)
        _keep_this_process_usable(patch, stack, stdout=files[1])
        try:
            main()
        except SystemExit as stop:
            return stop.code or 0
        return 0


def _redirect(number, file, stack):
    """By its descriptor, which a hook and a child process use directly."""
    original = os.dup(number)
    stack.callback(os.close, original)
    stack.callback(os.dup2, original, number)
    os.dup2(file.fileno(), number)
    options = {"mode": "w", "errors": "backslashreplace", "buffering": 1} if number else {}
    return stack.enter_context(open(number, encoding="utf-8", closefd=False, **options))


def _keep_this_process_usable(patch, stack, stdout):
    """Stand in for what the program does once and for good, or leaves to the end of its process."""
    open_store = api.Store.__init__

    def open_until_the_end(store, *arguments, **options):
        open_store(store, *arguments, **options)
        stack.callback(store.close)

    def reserve_stdout():
        os.dup2(2, 1)
        stdout.reconfigure(errors="backslashreplace")
        return stdout

    patch.setattr(api.Store, "__init__", open_until_the_end)
    patch.setattr("agent_recall_layers.stdout.reserve_stdout", reserve_stdout)
    patch.setattr(os, "_exit", sys.exit)
    patch.setattr(sys, "meta_path", [*sys.meta_path])
    patch.setattr(gc, "freeze", lambda: None)
    stack.callback(gc.enable)
