"""Runs the application on loopback until it is interrupted."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import uvicorn

from agent_recall_core.api import InputError, Memory, Result
from agent_recall_dashboard.app import create_app
from agent_recall_dashboard.gate import Keys
from agent_recall_dashboard.view import View
from agent_recall_layers.loopback import listen

# A browser keeps the chosen theme by port, so the same one is tried first.
_USUAL_PORT = 7327
_GRACE_SECONDS = 2


@dataclass(frozen=True)
class Serving(Result):
    url: str
    port: int

    def card(self) -> str:
        return f"The War Room is at {self.url}\nThe link works until you stop it with Ctrl+C."


def serve(
    memory: Memory, port: int | None, announce: Callable[[Result], None], *, open_browser: bool
) -> None:
    """`announce` is called once a request would be answered."""
    project = memory.project if memory.place.is_named else ""  # All are shown, unless the user named one.
    with _listen(port) as listener:
        keys = Keys(listener.getsockname()[1])
        config = uvicorn.Config(
            create_app(memory, keys),
            log_level="warning",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        with suppress(KeyboardInterrupt):
            announce(Serving(keys.origin + View(memory, project, keys.token).url(), keys.port))
            if open_browser and _has_screen():
                link = keys.origin + View(memory, project, keys.issue_ticket()).url()
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return listen(_USUAL_PORT)
    return listen(port or 0)


def _has_screen() -> bool:
    """Without one, Python would start a text browser in the user's terminal."""
    is_named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return is_named or sys.platform in ("darwin", "win32")
