"""Makes the typer program of the declared commands."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Annotated, Any, get_args

import typer

from agent_recall_cli import parsing
from agent_recall_cli.commands import from_plugins
from agent_recall_cli.declarations import Command, Option, Parameter, Text
from agent_recall_cli.invocation import Invocation
from agent_recall_core import __version__, api
from agent_recall_layers import api as layers_api
from agent_recall_rules import api as rules_api

# In `commands/`. They are imported in this order, and only until the wanted command is found.
_MODULES = (
    "memory",
    "sessions",
    "rules",
    "corrections",
    "rule_files",
    "review",
    "projects",
    "journal",
    "palace",
    "awareness",
    "dream",
    "alignment",
    "upkeep",
    "shortcuts",
    "demo",
    "setup",
)
_NEED_PLUGINS = ("help", "setup")
"""One lists the plugins' commands, and the other is a group of nothing else."""


def build(store: api.Store, wanted: str = "") -> typer.Typer:
    """The whole program, or only the `wanted` command or group. Building a command imports its operation."""
    app = typer.Typer(
        name="agent-recall",
        cls=parsing.Program,
        callback=_global_options,
        invoke_without_command=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = _declared(store, wanted)
    if wanted in commands and wanted != "help":
        commands = {name: each for name, each in commands.items() if name.split()[0] == wanted}
    elif wanted in ("--help", "-h", "--version", "-v"):  # No command will run, so their names are enough.
        commands = {name: replace(each, operation="", parameters={}) for name, each in commands.items()}
    groups = {"": app}
    for name, command in commands.items():
        parent, _, word = name.rpartition(" ")
        if _is_group(name, commands):
            groups[name] = _group(command)
            app.add_typer(groups[name], name=name, rich_help_panel=command.panel)
        else:
            _add(groups[parent], word, command)
    return app


def command_names() -> set[str]:
    return {name.split()[0] for name in _declared(api.Store())}


def _declared(store: api.Store, wanted: str = "") -> dict[str, Command]:
    """By name, a group before its commands. Plugins can add to a group, so a group needs them all."""
    commands: dict[str, Command] = {}
    for module in _MODULES:
        for command in import_module(f"agent_recall_cli.commands.{module}").commands:
            commands[command.name] = command
        if wanted in commands and wanted not in _NEED_PLUGINS and not _is_group(wanted, commands):
            return commands
    for command in from_plugins.declare(store.plugins.collect("commands")):
        commands.setdefault(command.name, command)
    return commands


def _is_group(name: str, commands: dict[str, Command]) -> bool:
    return any(other.startswith(f"{name} ") for other in commands)


def _group(command: Command) -> typer.Typer:
    if not (command.operation or command.run):
        return typer.Typer(cls=parsing.Group, help=command.help)
    callback = _callback(command)
    return typer.Typer(cls=parsing.Group, help=command.help, callback=callback, invoke_without_command=True)


def _add(group: typer.Typer, word: str, command: Command) -> None:
    settings = {"ignore_unknown_options": any(isinstance(each, Text) for each in command.parameters.values())}
    if command.takes_anything:
        settings = {"ignore_unknown_options": True, "allow_extra_args": True}
    group.command(
        word,
        cls=parsing.Command,
        help=command.help,
        hidden=command.hidden,
        rich_help_panel=command.panel,
        context_settings=settings,
    )(_callback(command))


def _callback(command: Command) -> Callable[..., None]:
    """The function that typer reads the command's parameters from, and calls."""
    operation: Any = _operation(command.operation) if command.operation else None
    signature: dict[str, inspect.Parameter] = {}
    for function in filter(None, [operation, command.run]):
        signature |= inspect.signature(function, eval_str=True).parameters
    declared = {
        name: Option(each) if isinstance(each, str) else each for name, each in command.parameters.items()
    }
    parameters = [_for_typer(signature[name], each) for name, each in declared.items()]

    def callback(_context: typer.Context, **typed: Any) -> None:
        if inner := _context.invoked_subcommand:
            if any(typed[each.name] != each.default for each in parameters):
                raise api.InputError(f"Put the options after `{command.name} {inner}`.")
            return
        call: Invocation = _context.obj
        call.context = _context
        arguments = _parsed(typed, declared)
        result = command.run(call, **arguments) if command.run else operation(call.memory, **arguments)
        if result is not None:
            call.show(result)

    context = inspect.Parameter("_context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    vars(callback)["__signature__"] = inspect.Signature([context, *parameters])
    callback.__annotations__ = {each.name: each.annotation for each in (context, *parameters)}
    return callback


def _operation(name: str) -> Any:
    """Core's `api` comes last, since it loads the plugins to look for a name that is not its own."""
    return next(getattr(module, name) for module in (layers_api, rules_api, api) if hasattr(module, name))


def _for_typer(parameter: inspect.Parameter, declared: Parameter) -> inspect.Parameter:
    first = (get_args(parameter.annotation) or [parameter.annotation])[0]
    kind = declared.type or (first if first in (bool, int, float) else str)
    name = parameter.name.strip("_")
    if isinstance(declared, Option):
        flags = declared.flags.split() or ["--" + name.replace("_", "-")]
        info = typer.Option(*flags, help=declared.help, metavar=declared.metavar)
    else:
        info = typer.Argument(help=declared.help, metavar=declared.metavar or name.upper())
    default = None if parameter.default == () else parameter.default
    return parameter.replace(kind=parameter.KEYWORD_ONLY, annotation=Annotated[kind, info], default=default)


def _parsed(typed: dict[str, Any], declared: dict[str, Parameter]) -> dict[str, Any]:
    """The arguments for the operation. What was not given is left out, and so has its default."""
    arguments = {}
    for name, parameter in declared.items():
        value = typed[name]
        if value is not None and parameter.parse:
            value = parameter.parse(value)
        if value is not None:
            arguments[name] = value
    return arguments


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
        raise api.InputError("--root and --project each need a value.")
    call: Invocation = context.obj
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
