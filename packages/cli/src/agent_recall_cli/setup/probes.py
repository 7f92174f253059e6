"""Starts a configured hook or MCP server as its client would, and says what is wrong with it, if anything."""

import json
import os
import subprocess
import tempfile
import threading
from functools import cache

from agent_recall_cli.clients import adapter, shells
from agent_recall_cli.clients.entries import Settings
from agent_recall_cli.hook import TRIAL_ROOT
from agent_recall_core import __version__, api
from agent_recall_rules import api as rules_api
from agent_recall_rules.tool_calls import RUN

_TIMEOUT = 60
_FORBIDDEN = "agent-recall-trial"
_HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "doctor", "version": __version__},
}


def hook_fault(client: str, entry: Settings, starter: shells.Starter) -> str:
    """In a store of its own, the hook is given a call that breaks a rule there."""
    hooks = adapter(client)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = api.Store(scratch)
        rules_api.correct(api.Memory(store, "trial"), f"never run `{_FORBIDDEN}`", everywhere=True)
        store.close()
        event = next(name for name, kind in hooks.events.items() if kind == "pre_tool") if hooks else ""
        shell = next((name for name, kind in hooks.tools.items() if kind == RUN), "Bash") if hooks else "Bash"
        call = {"tool_name": shell, "tool_input": {"command": _FORBIDDEN}}
        try:
            done = subprocess.run(
                shells.started_as(entry, starter),
                input=json.dumps({"hook_event_name": event, "cwd": scratch, **call}),
                env={**os.environ, TRIAL_ROOT: scratch},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_TIMEOUT,
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            return f"does not run ({error})"
    if done.returncode:
        return f"exits with {done.returncode} ({_last_line(done.stderr)})"
    return f"stops no call ({_last_line(done.stderr)})" if hooks and _FORBIDDEN not in done.stdout else ""


@cache  # Most clients start the very same one.
def server_fault(command: tuple[str, ...]) -> str:
    """The server is asked for its tools, which reads and writes no memory."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        try:
            server = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, bufsize=0
            )
        except OSError as error:
            return f"does not start ({command[0]}: {error.strerror})"
        watchdog = threading.Timer(_TIMEOUT, server.kill)
        watchdog.start()
        with server:
            try:
                _exchange(server, id=1, method="initialize", params=_HELLO)
                _exchange(server, method="notifications/initialized")
                if json.loads(_exchange(server, id=2, method="tools/list"))["result"]["tools"]:
                    return ""
            except (OSError, ValueError, LookupError, TypeError):
                pass  # What it wrote to stderr says more.
            finally:
                watchdog.cancel()
                server.kill()
        errors.seek(0)
        return f"lists no tools ({_last_line(errors.read())})"


def _exchange(server: "subprocess.Popen[bytes]", **message: object) -> bytes:
    assert server.stdin
    assert server.stdout
    server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    return server.stdout.readline() if "id" in message else b""


def _last_line(output: str) -> str:
    return api.redact(output.strip().rpartition("\n")[2][:200]) or "it gave no reason"
