"""The `bootstrap` command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from agent_recall_bootstrap import operations
from agent_recall_core import api


def bootstrap(
    memory: api.Memory,
    import_: Annotated[bool, "Save what is new. Without it, nothing is written."] = False,
    dry_run: Annotated[bool, "Write nothing, even with `--import`."] = False,
    source: Annotated[str, "More folders, or a Mem0 or MCP memory file, separated by commas."] = "",
) -> operations.Bootstrapped:
    """Find repositories, instruction files, memories and past corrections, and on request import them.

    `--project` keeps to one project.
    """
    sources = [name.strip() for name in source.split(",") if name.strip()]
    projects = [memory.project] if memory.place.is_named else []
    with _progress_bar() as progress:
        return operations.bootstrap(
            memory, sources, save=import_ and not dry_run, projects=projects, progress=progress
        )


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Drawn on standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading past sessions", visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
