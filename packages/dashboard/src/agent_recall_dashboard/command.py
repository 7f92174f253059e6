"""The command. It loads the server and the templates only when it runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from agent_recall_core.api import InputError, Memory, Result


def dashboard(
    memory: Memory,
    announce: Callable[[Result], None],
    export: Annotated[Path | None, "Write one read-only page that works offline, and serve nothing."] = None,
    port: Annotated[int | None, "0 takes any free port."] = None,
    no_open: Annotated[bool, "Only print the link."] = False,
    all_projects: Annotated[bool, "Export every project, and not only this one."] = False,
) -> Result | None:
    """Open the War Room in your browser: are your corrections holding?"""
    if export is not None:
        from agent_recall_dashboard.export import write

        if port is not None:
            raise InputError("--export writes a file and serves nothing. Leave out --port.")
        return write(memory, export, all_projects=all_projects)
    from agent_recall_dashboard.server import serve

    serve(memory, port, announce, open_browser=not no_open)
    return None
