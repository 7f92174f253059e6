"""Seeing what the rules stopped, taking a change back, and pausing them."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import AllProjects
from agent_recall_cli.invocation import invocation
from agent_recall_rules import api as rules_api

commands = typer.Typer()
group_commands = typer.Typer()
_PANEL = "Corrections"


@commands.command(rich_help_panel=_PANEL)
def undo(context: typer.Context) -> None:
    """Take back the last change to this project's rules."""
    call = invocation(context)
    call.show(rules_api.undo(call.memory))


@commands.command(rich_help_panel=_PANEL)
def pause(
    context: typer.Context,
    minutes: Annotated[int, typer.Argument(help="For how long.")] = 60,
    off: Annotated[bool, typer.Option("--off", help="End the pause.")] = False,
) -> None:
    """Check no guard and capture nothing in this project for a while."""
    call = invocation(context)
    call.show(rules_api.pause(call.memory, minutes, off=off))


@group_commands.command()
def log(
    context: typer.Context,
    rule_id: Annotated[str | None, typer.Argument(metavar="ID", help="Only this rule's.")] = None,
    limit: Annotated[int, typer.Option(help="The most stops to show.")] = 100,
) -> None:
    """Show each stopped call and held turn, and what came of it."""
    call = invocation(context)
    call.show(rules_api.corrections_log(call.memory, rule_id, limit=limit))


@group_commands.command()
def unsettled(context: typer.Context, all_projects: AllProjects = False) -> None:
    """List the rules that lack a guard or need your look, and the format of a guard."""
    call = invocation(context)
    call.show(rules_api.corrections_unsettled(call.memory, all_projects=all_projects))
