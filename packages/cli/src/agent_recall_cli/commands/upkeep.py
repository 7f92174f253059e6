"""Setting up clients, settings and health."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from agent_recall_cli.clients.registry import find_client
from agent_recall_cli.invocation import invocation
from agent_recall_cli.setup.changes import Change, plan
from agent_recall_cli.setup.launch import is_throwaway, launch
from agent_recall_core import api

commands = typer.Typer()
_PANEL = "Setup"
_THROWAWAY = (
    "This installation lies in a temporary or cache folder, and the hooks stop working when that is cleaned. "
    "Install AgentRecall somewhere lasting, and run setup again from there."
)


@dataclass(frozen=True)
class SetupReport(api.Result):
    client: str
    files: list[str]
    applied: bool
    removed: bool
    warning: str

    def card(self) -> str:
        if not self.files:
            outcome = (
                f"{self.client} {'has no AgentRecall entries' if self.removed else 'is already set up'}."
            )
        elif not self.applied:
            outcome = "Nothing was changed."
        elif self.removed:
            outcome = f"Removed AgentRecall from {self.client}. Your memories are kept."
        else:
            outcome = (
                f"Set up {self.client}, from its next session on. `agent-recall setup --remove` undoes it.\n"
                "For /arstart, /arsave and the other slash commands: agent-recall install-commands"
            )
        return "\n".join(filter(None, [outcome, self.warning]))


@commands.command(rich_help_panel=_PANEL)
def setup(
    context: typer.Context,
    client: Annotated[str, typer.Option(help="The coding agent to set up.")] = "claude-code",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the change.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take our entries out again.")] = False,
) -> None:
    """Add the hooks and the MCP server to a client's settings, after showing the change."""
    call = invocation(context)
    files = find_client(call.store, client).settings_files(str(Path.home()))

    def changes() -> list[Change]:
        return [change for file in files if (change := plan(file, launch(client, call.store.root), remove))]

    planned = changes()
    for change in planned:
        for line in change.diff().splitlines():
            typer.secho(line, fg={"+": "green", "-": "red"}.get(line[:1]), err=call.as_json)
    applied = bool(planned) and not dry_run and (yes or _agrees())
    if applied:
        # Planned again, since a running client may have written its file while we waited for the answer.
        for change in changes():
            change.apply()
    warning = _THROWAWAY if is_throwaway() and not remove else ""
    call.show(SetupReport(client, [str(change.path) for change in planned], applied, remove, warning))


@commands.command(rich_help_panel=_PANEL)
def config(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="guards, capture or reflect_every.")] = None,
    value: Annotated[
        str | None, typer.Argument(help="off, warn or enforce; on or off; a number of sessions.")
    ] = None,
    everywhere: Annotated[bool, typer.Option("--global", help="For every project without its own.")] = False,
) -> None:
    """Show the settings, or change one for this project."""
    call = invocation(context)
    call.show(api.config(call.memory, name, value, everywhere=everywhere))


@commands.command(rich_help_panel=_PANEL)
def doctor(
    context: typer.Context,
    fix: Annotated[bool, typer.Option("--fix", help="Clear the log of failures.")] = False,
) -> None:
    """Name unreadable files, rules that do nothing, and recent hook failures."""
    call = invocation(context)
    diagnosis = api.doctor(call.memory, fix=fix)
    call.show(diagnosis)
    raise typer.Exit(1 if diagnosis.problems else 0)


@commands.command(rich_help_panel=_PANEL)
def hook(client: Annotated[str, typer.Option(help="Whose payload it is.")] = "claude-code") -> None:
    """Answer a client's hook payload on standard input. Clients call this, as `setup` arranges.

    The aliases `hook-start`, `hook-correction`, `hook-ambient`, `hook-pretool` and `hook-end` assume their
    event if the payload names none. `hook-correction` and `hook-ambient` are the same hook, so use only one.
    """
    # `main` gets to a hook before this application is built, so this entry mainly provides its help.
    from agent_recall_cli.hook import run_hook

    run_hook("hook", ["--client", client])


def _agrees() -> bool:
    try:
        return typer.confirm("Apply this change?", err=True)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        raise api.InputError(
            "Nothing was changed, since nobody could be asked. Add --yes to apply it."
        ) from None
