"""Assembles the commands."""

from copy import copy
from importlib import import_module
from typing import Annotated

import typer
from typer.models import CommandInfo, TyperInfo

from agent_recall_cli import parsing
from agent_recall_cli.commands import from_plugins
from agent_recall_cli.invocation import invocation
from agent_recall_core import __version__
from agent_recall_core.api import InputError, Store

# In `commands/`. They are imported in this order, and only until the wanted command is found.
_MODULES = (
    "memory",
    "sessions",
    "team",
    "corrections",
    "rule_stats",
    "rule_oversight",
    "digests",
    "board",
    "journal",
    "palace",
    "knowledge",
    "skills",
    "pipeline",
    "awareness",
    "dream",
    "alignment",
    "setup",
    "upkeep",
    "shortcuts",
    "demo",
)


def build(store: Store, wanted: str = "") -> typer.Typer:
    """The whole program, or at least the `wanted` command. Building them all would double its time."""
    app = typer.Typer(
        name="agent-recall",
        cls=parsing.Program,
        callback=_global_options,
        invoke_without_command=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in _MODULES:
        commands: typer.Typer = import_module(f"agent_recall_cli.commands.{module}").commands
        found = [each for each in commands.registered_commands if _name_of(each) == wanted]
        if found and wanted != "help":
            app.registered_commands, app.registered_groups = found, []
            break
        app.registered_commands += commands.registered_commands
        app.registered_groups += map(_extensible, commands.registered_groups)
    else:
        from_plugins.add(app, store.plugins.collect("commands"))
    parsing.use_in(app)
    return app


def _extensible(group: TyperInfo) -> TyperInfo:
    """A copy, since one store's plugins must not add to a module's own group."""
    group = copy(group)
    group.typer_instance = copy(group.typer_instance)
    if group.typer_instance:
        group.typer_instance.registered_commands = [*group.typer_instance.registered_commands]
    return group


def _name_of(command: CommandInfo) -> str:
    return command.name or getattr(command.callback, "__name__", "").replace("_", "-")


def command_names() -> set[str]:
    return set(typer.main.get_group(build(Store())).commands)


def _global_options(
    context: typer.Context,
    root: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The store. Default: $AGENT_RECALL_ROOT, else ~/.agent-recall."),
    ] = None,
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: $AGENT_RECALL_PROJECT, else this repository.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")] = False,
    version: Annotated[bool, typer.Option("--version", "-v", help="Show the version.")] = False,
) -> None:
    """A local memory for coding agents that makes corrections stick. With no command, it shows how this
    project stands.
    """
    if "" in (root, project):
        raise InputError("--root and --project each need a value.")
    call = invocation(context)
    call.root, call.project, call.as_json = root, project, as_json
    if version:
        if as_json:
            call.show_json({"version": __version__})
        else:
            typer.echo(__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        from agent_recall_cli.commands.overview import overview

        call.show(overview(call))
