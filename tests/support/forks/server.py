"""Forks for each request of `client.py`, and answers with the fork's id and then with its exit status."""

import atexit
import gc
import importlib
import io
import marshal
import os
import pkgutil
import runpy
import select
import signal
import socket
import sys
import tempfile
import threading
import time
import traceback
from contextlib import chdir, suppress

PACKAGES = ("core", "rules", "layers", "bootstrap", "cli", "mcp")
LIBRARIES = ("rich.progress", "ruamel.yaml", "tomlkit")
REHEARSAL = (["correct", "never use npm"], ["remember", "A walrus"], ["recall", "walrus"], ["--help"])
# These run a program, or import pytest.
LEFT_OUT = ("__main__", "testing")
ENVIRONMENT = dict(os.environ)


def main():
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for pytest.
    listener = socket.socket(fileno=int(sys.argv[1]))
    # Many runs of a few tests never ask.
    if sys.stdin in select.select([sys.stdin, listener], [], [])[0]:
        return
    warm_up()
    running = {}  # Each client, with its fork's id and a descriptor that is ready once the fork has ended.
    while True:
        ends = [end for _, end in running.values()]
        ready = select.select([sys.stdin, listener, *running, *ends], [], [])[0]
        is_over = sys.stdin in ready
        for client, (fork, end) in list(running.items()):
            if is_over or client in ready or end in ready:  # A client is ready only when it was killed.
                finish(client, fork)
                os.close(end)
                del running[client]
        if is_over:
            return
        if listener in ready:
            client = listener.accept()[0]
            fork = start(client)
            send(client, fork)
            if fork:
                running[client] = fork, os.pidfd_open(fork)
            else:
                client.close()


def warm_up():
    for name in (*LIBRARIES, *(f"agent_recall_{name}" for name in PACKAGES)):
        import_all(name)
    rehearse()
    gc.freeze()  # A collection in a fork would copy every page.


def import_all(name):
    module = importlib.import_module(name)
    if name.startswith("agent_recall"):
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if child.name not in LEFT_OUT:
                import_all(f"{name}.{child.name}")


def rehearse():
    """Load the libraries, patterns and word lists that come on first use, in a home that is thrown away."""
    from agent_recall_cli.running import run
    from agent_recall_core.loop import HookEvent, respond

    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ.clear()
        os.environ["HOME"] = home
        for arguments in REHEARSAL:
            run(arguments, io.StringIO())
        respond(HookEvent("prompt", "claude-code", "s", home, prompt="No, never use yarn, use pnpm"))
    tempfile.tempdir = None  # It was chosen by this process's environment.


def start(client):
    """The fork's id, or 0 if the program has to start by itself."""
    streams = socket.recv_fds(client, 1, 3)[1]
    try:
        with client.makefile("rb") as file:
            request = marshal.load(file)
        if not starts_alike(request.pop("prefix"), request.pop("encoding"), request["environment"]):
            return 0
        return os.fork() or become_program(streams, **request)
    except EOFError:
        return 0
    finally:
        for stream in streams:
            os.close(stream)


def starts_alike(prefix, encoding, environment):
    changed = {name for name, value in environment.items() if ENVIRONMENT.get(name) != value}
    is_special = any(name.startswith(("PYTHON", "LD_")) for name in changed - {"PYTHONPATH"})
    return (prefix, encoding) == (sys.prefix, "utf-8") and not is_special


def finish(client, fork):
    os.kill(fork, signal.SIGKILL)
    send(client, os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))
    client.close()


def send(client, number):
    with suppress(ConnectionError):
        client.sendall(b"%12d" % number)


def become_program(streams, command, path, environment, cwd, umask):
    status = 1
    try:
        redirect(streams)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.path[:] = [os.path.dirname(command[0]), *path]
        os.environ.clear()
        os.environ.update(environment)
        time.tzset()
        os.chdir(cwd)
        os.umask(umask)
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
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        os.close(streams[number])
        options = {"mode": "w", "errors": "backslashreplace", "buffering": 1} if number else {}
        stream = open(number, encoding="utf-8", closefd=False, **options)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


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
