"""Settings, health and the hook's help."""

from pathlib import Path

import typer

from agent_recall_cli.declarations import Argument, Commands, Option
from agent_recall_cli.invocation import Invocation
from agent_recall_cli.setup import stores
from agent_recall_cli.setup.checkup import check_clients, check_nightly_job
from agent_recall_layers import api as layers_api

commands = Commands("Setup")
commands.add(
    "config",
    "config",
    "Show the settings, or change one for this project.",
    name=Argument("guards, capture, exchanges, ambient, clean_slate or reflect_every."),
    value=Argument("off, warn or enforce; on or off; off, local or shared; a number of sessions."),
    everywhere=Option("For every project without its own.", "--global"),
)


@commands.define("doctor", fix="Repoint broken commands, rebuild a damaged index, clear the failures.")
def doctor(call: Invocation, fix: bool = False) -> None:
    """Run each client's hooks and MCP server, and check the store, its index and recent hook failures."""
    stores.use_clients_store(call)
    faults = layers_api.doctor(call.memory, fix=fix).problems
    for checked in check_clients(call.store, str(Path.home()), fix):
        faults += checked.faults
        typer.echo(checked.summary, err=call.as_json)
    faults += check_nightly_job(call.store, str(Path.home()))
    call.show(layers_api.Diagnosis(faults))
    raise typer.Exit(1 if faults else 0)


commands.add("plugins", "plugins", "List the installed plugins, and the hooks that each implements.")
commands.add(
    "sync",
    "sync",
    "Share the store between your machines: commit, merge and push it.",
    url=Argument("A private git repository. It is needed once on each machine."),
)
commands.add(
    "settle",
    "settle",
    "End a conflict that a sync has brought, and keep the version that holds.",
    memory_id=Argument("As the briefing or `doctor` gives it.", metavar="ID"),
    other="Keep the version that does not hold now.",
)


@commands.define("hook", client="Whose payload it is.")
def hook(call: Invocation, client: str = "claude-code") -> None:
    """Answer a client's hook payload on standard input. Clients call this, as `setup` arranges.

    The aliases `hook-start`, `hook-correction`, `hook-ambient`, `hook-pretool` and `hook-end` assume their
    event if the payload names none. `hook-correction` and `hook-ambient` are the same hook, so use only one.
    """
    # `main` gets to a hook before this application is built, so this entry mainly provides its help.
    from agent_recall_cli.hook import run_hook

    run_hook("hook", ["--client", client])
