"""The board, and the projects on it."""

from typing import Annotated

import typer

from agent_recall_cli.invocation import invocation
from agent_recall_layers import api as layers_api

commands = typer.Typer()
_PANEL = "Projects"
projects = typer.Typer(invoke_without_command=True)
commands.add_typer(projects, name="projects", rich_help_panel=_PANEL)


@commands.command(rich_help_panel=_PANEL)
def status(
    context: typer.Context,
    choice: Annotated[
        str | None, typer.Argument(help="A number or name to load, N for a new project, X for a clean slate.")
    ] = None,
    name: Annotated[str | None, typer.Argument(help="The new project's name, after N or X.")] = None,
) -> None:
    """Show the numbered board of next steps and blockers, or pick from it."""
    call = invocation(context)
    call.show(
        layers_api.project_pick(call.memory, choice, name) if choice else layers_api.status(call.memory)
    )


@commands.command(rich_help_panel=_PANEL)
def project_status(
    context: typer.Context,
    choice: Annotated[str | None, typer.Argument(help="A number or name. Default: this project.")] = None,
) -> None:
    """Show one project in depth."""
    call = invocation(context)
    call.show(layers_api.project_status(call.memory, choice))


@projects.callback()
def _list_by_default(context: typer.Context) -> None:
    """List, rename or merge projects."""
    if context.invoked_subcommand is None:
        list_projects(context)


@projects.command("list")
def list_projects(context: typer.Context) -> None:
    """List the projects."""
    call = invocation(context)
    call.show(layers_api.journal_projects(call.memory))


@projects.command()
def rename(context: typer.Context, old: str, new: str) -> None:
    """Give a project another name. Its repositories, settings, ids and counts go with it."""
    call = invocation(context)
    call.show(layers_api.projects_rename(call.memory, old, new))


@projects.command()
def merge(context: typer.Context, source: str, target: str) -> None:
    """Move all of the first project into the second."""
    call = invocation(context)
    call.show(layers_api.projects_merge(call.memory, source, target))


@projects.command()
def link(context: typer.Context, project: str) -> None:
    """Say that this repository is a known project. What it has saved meanwhile is merged into that."""
    call = invocation(context)
    call.show(layers_api.projects_link(call.memory, project))


@projects.command()
def separate(context: typer.Context) -> None:
    """Say that this repository is a project of its own."""
    call = invocation(context)
    call.show(layers_api.projects_separate(call.memory))
