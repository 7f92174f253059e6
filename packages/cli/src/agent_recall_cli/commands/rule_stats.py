"""What the evidence says about the rules."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import AllProjects, Guard
from agent_recall_cli.invocation import invocation
from agent_recall_rules import api as rules_api

commands = typer.Typer()
_PANEL = "Corrections"


@commands.command(rich_help_panel=_PANEL)
def stats(context: typer.Context, all_projects: AllProjects = False) -> None:
    """Show how often each rule was heeded, prevented and broken."""
    call = invocation(context)
    call.show(rules_api.stats(call.memory, all_projects=all_projects))


@commands.command(rich_help_panel=_PANEL)
def reflect(
    context: typer.Context,
    failure_class: Annotated[str | None, typer.Option("--class", help="One class of failure.")] = None,
    rule: Annotated[str | None, typer.Option(help="A broader, global rule that answers that class.")] = None,
    guard: Guard = None,
) -> None:
    """Gather the mistakes that recur, and answer a class of them with one rule."""
    call = invocation(context)
    call.show(rules_api.reflect(call.memory, failure_class, rule, guard=guard))


@commands.command(rich_help_panel=_PANEL)
def predict_loo(context: typer.Context, all_projects: AllProjects = False) -> None:
    """Measure whether earlier corrections could have foreseen later ones."""
    call = invocation(context)
    call.show(rules_api.predict_loo(call.memory, all_projects=all_projects))
