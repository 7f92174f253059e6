"""Assembles the commands."""

from copy import copy
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.models import CommandInfo, TyperInfo

from agent_recall_cli.commands import from_plugins
from agent_recall_cli.invocation import invocation
from agent_recall_core import __version__
from agent_recall_core.api import InputError, Store

PANELS = (
    "Memory",
    "Sessions",
    "Corrections",
    "Projects",
    "Journal",
    "Palace",
    "Awareness",
    "Alignment",
    "Setup",
    "Plugins",
)
"""The groups of commands, in the order in which help shows them."""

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


class _ByPanel(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        places = {panel: place for place, panel in enumerate(PANELS)}
        return sorted(
            self.commands, key=lambda name: places.get(getattr(self.commands[name], "rich_help_panel", ""), 0)
        )


def build(store: Store, wanted: str = "") -> typer.Typer:
    """The whole program, or at least the `wanted` command. Building them all would double its time."""
    app = typer.Typer(
        name="agent-recall",
        cls=_ByPanel,
        callback=_global_options,
        invoke_without_command=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in _MODULES:
        commands: typer.Typer = import_module(f"agent_recall_cli.commands.{module}").commands
        if found := [each for each in commands.registered_commands if _name_of(each) == wanted]:
            app.registered_commands, app.registered_groups = found, []
            return app
        app.registered_commands += commands.registered_commands
        app.registered_groups += map(_extensible, commands.registered_groups)
    from_plugins.add(app, store.plugins.collect("commands"))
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
    """A local memory for coding agents that makes corrections stick. Start with `demo`, then `setup`.

    The options work before or after any command, and `-` as a text reads standard input.
    """
    if "" in (root, project):
        raise InputError("--root and --project each need a value.")
    call = invocation(context)
    if version and as_json:
        call.show_json({"version": __version__})
        raise typer.Exit
    if version or context.invoked_subcommand is None:
        typer.echo(__version__ if version else context.get_help())
        raise typer.Exit
    call.root, call.project, call.as_json = root, project, as_json
