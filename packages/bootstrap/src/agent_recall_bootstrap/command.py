"""The `bootstrap` command."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from agent_recall_bootstrap import operations
from agent_recall_core import api

if TYPE_CHECKING:
    from rich.progress import Progress


def bootstrap_command(
    memory: api.Memory,
    import_: Annotated[
        bool, "Save what is new. Without it, only the rules that you turn on are saved."
    ] = False,
    dry_run: Annotated[bool, "Write nothing, even with `--import` or `--yes`."] = False,
    source: Annotated[str, "More folders, or a Mem0 or MCP memory file, separated by commas."] = "",
    yes: Annotated[
        bool, "Turn on the rules of instruction files that can be enforced, without asking."
    ] = False,
    ask: Callable[[str], bool] | None = None,
) -> operations.Bootstrapped:
    """Find repositories, instruction files, memories and past corrections, and on request import them.

    In a terminal it offers to turn on the rules of your instruction files that can be enforced.
    `--project` keeps to one project.
    """
    sources = [name.strip() for name in source.split(",") if name.strip()]
    projects = [memory.project] if memory.place.is_named else []
    with _progress_bar() as bar:
        task = bar.add_task("Reading past sessions", visible=False)

        def agrees(question: str) -> bool:
            bar.stop()
            return not dry_run and (yes or (ask is not None and ask(question)))

        return operations.bootstrap(
            memory,
            sources,
            save=import_ and not dry_run,
            projects=projects,
            progress=lambda done, total: bar.update(task, completed=done, total=total, visible=True),
            enforce=agrees,
        )


def _progress_bar() -> "Progress":
    """Drawn on standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), DownloadColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
