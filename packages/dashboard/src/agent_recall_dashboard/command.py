"""The command. It loads the server and the templates only when it runs."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from agent_recall_core.api import InputError, Memory, Result


@dataclass(frozen=True)
class Serving(Result):
    url: str
    port: int

    def card(self) -> str:
        return f"The War Room is at {self.url}\nThe link works until you stop it with Ctrl+C."


def dashboard(
    memory: Memory, export: Path | None = None, port: int | None = None, no_open: bool = False
) -> Result | None:
    """Open the War Room in your browser: are your corrections holding?

    --export FILE writes one read-only page that works offline, and serves nothing.
    --port 0 takes any free port. --no-open only prints the link.
    """
    if export is not None:
        from agent_recall_dashboard.export import write

        if port is not None:
            raise InputError("--export writes a file and serves nothing. Leave out --port.")
        return write(memory, export)
    from agent_recall_dashboard.server import serve

    serve(memory, port, lambda url, port: _announce(Serving(url, port)), open_browser=not no_open)
    return None


def _announce(serving: Serving) -> None:
    """A returned result would be shown only once the server has stopped."""
    if sys.stdout is sys.stderr:  # So it is under --json, which keeps the real one for the answer.
        print(json.dumps(serving.to_dict()), file=sys.__stdout__, flush=True)
        os.dup2(2, 1)  # Ends the answer for its reader, and keeps a browser's chatter out of it.
    else:
        print(serving.card(), flush=True)
