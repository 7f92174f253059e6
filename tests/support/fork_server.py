"""The process that `forks.py` asks. Each line of input is a run, and each line of output its exit status."""

import atexit
import gc
import importlib
import io
import json
import os
import pkgutil
import runpy
import signal
import sys
import tempfile
import threading
import time
import traceback
from contextlib import chdir

from agent_recall_cli.running import run
from agent_recall_core.loop import HookEvent, respond

PACKAGES = ("core", "rules", "layers", "bootstrap", "cli")
REHEARSAL = (["correct", "never use npm"], ["remember", "A walrus"], ["recall", "walrus"], ["--help"])
# These run a program, or import pytest or the MCP library, which would make every fork slower.
LEFT_OUT = ("__main__", "testing", "tools")


def main():
    for name in PACKAGES:
        import_all(f"agent_recall_{name}")
    rehearse()
    gc.freeze()  # A collection in a fork would copy every page.
    for line in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            become_program(**json.loads(line))


def import_all(name):
    module = importlib.import_module(name)
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if child.name not in LEFT_OUT:
            import_all(f"{name}.{child.name}")


def rehearse():
    """Load the libraries, patterns and word lists that come on first use, in a home that is thrown away."""
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.clear()
        os.environ["HOME"] = home
        for arguments in REHEARSAL:
            run(arguments, io.StringIO())
        respond(HookEvent("prompt", "claude-code", "s", home, prompt="No, never use yarn, use pnpm"))
    tempfile.tempdir = None  # It was chosen by this process's environment.


def become_program(command, environment, cwd, umask, streams, timeout):
    status = 1
    try:
        redirect(streams)
        os.environ.clear()
        os.environ.update(environment)
        time.tzset()
        os.chdir(cwd)
        os.umask(umask)
        signal.alarm(timeout)
        status = run_script(command)
        # What Python does at exit, but for freeing every object.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def redirect(streams):
    for number, path in enumerate(streams):
        with open(path, "ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)


def run_script(command):
    sys.argv = command
    try:
        runpy.run_path(command[0], run_name="__main__")
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    main()
