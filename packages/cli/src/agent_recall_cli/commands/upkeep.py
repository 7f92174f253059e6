"""Settings, health and the hook's help."""

from pathlib import Path
from typing import Annotated

import typer

from agent_recall_cli.invocation import invocation
from agent_recall_cli.setup import stores
from agent_recall_cli.setup.checkup import check_clients, check_nightly_job
from agent_recall_layers import api as layers_api

commands = typer.Typer()
_PANEL = "Setup"


@commands.command(rich_help_panel=_PANEL)
def config(
    context: typer.Context,
    name: Annotated[
        str | None, typer.Argument(help="guards, capture, exchanges, ambient, clean_slate or reflect_every.")
    ] = None,
    value: Annotated[
        str | None,
        typer.Argument(help="off, warn or enforce; on or off; off, local or shared; a number of sessions."),
    ] = None,
    everywhere: Annotated[bool, typer.Option("--global", help="For every project without its own.")] = False,
) -> None:
    """Show the settings, or change one for this project."""
    call = invocation(context)
    call.show(layers_api.config(call.memory, name, value, everywhere=everywhere))


@commands.command(rich_help_panel=_PANEL)
def doctor(
    context: typer.Context,
    fix: Annotated[
        bool,
        typer.Option("--fix", help="Repoint broken commands, rebuild a damaged index, clear the failures."),
    ] = False,
) -> None:
    """Run each client's hooks and MCP server, and check the store, its index and recent hook failures."""
    call = invocation(context)
    stores.follow_clients(call)
    faults = layers_api.doctor(call.memory, fix=fix).problems
    for checked in check_clients(call.store, str(Path.home()), fix):
        faults += checked.faults
        typer.echo(checked.summary, err=call.as_json)
    faults += check_nightly_job(call.store, str(Path.home()))
    call.show(layers_api.Diagnosis(faults))
    raise typer.Exit(1 if faults else 0)


@commands.command(rich_help_panel=_PANEL)
def plugins(context: typer.Context) -> None:
    """List the installed plugins, and the hooks that each implements."""
    call = invocation(context)
    call.show(layers_api.plugins(call.memory))


@commands.command(rich_help_panel=_PANEL)
def sync(
    context: typer.Context,
    url: Annotated[
        str | None, typer.Argument(help="A private git repository. It is needed once on each machine.")
    ] = None,
) -> None:
    """Share the store between your machines: commit, merge and push it."""
    call = invocation(context)
    call.show(layers_api.sync(call.memory, url))


@commands.command(rich_help_panel=_PANEL)
def settle(
    context: typer.Context,
    memory_id: Annotated[str, typer.Argument(metavar="ID", help="As the briefing or `doctor` gives it.")],
    other: Annotated[bool, typer.Option("--other", help="Keep the version that does not hold now.")] = False,
) -> None:
    """End a conflict that a sync has brought, and keep the version that holds."""
    call = invocation(context)
    call.show(layers_api.settle(call.memory, memory_id, other=other))


@commands.command(rich_help_panel=_PANEL)
def hook(client: Annotated[str, typer.Option(help="Whose payload it is.")] = "claude-code") -> None:
    """Answer a client's hook payload on standard input. Clients call this, as `setup` arranges.

    The aliases `hook-start`, `hook-correction`, `hook-ambient`, `hook-pretool` and `hook-end` assume their
    event if the payload names none. `hook-correction` and `hook-ambient` are the same hook, so use only one.
    """
    # `main` gets to a hook before this application is built, so this entry mainly provides its help.
    from agent_recall_cli.hook import run_hook

    run_hook("hook", ["--client", client])
