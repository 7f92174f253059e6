"""Phases."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Text
from agent_recall_cli.commands.palace import PANEL
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, text_or_stdin
from agent_recall_layers import api as layers_api

commands = typer.Typer()
pipeline = typer.Typer(help="Tell the project's story in phases.")
commands.add_typer(pipeline, name="pipeline", rich_help_panel=PANEL)


@pipeline.command("open", context_settings=FREE_TEXT)
def open_phase(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The phase's name.")],
    goal: Text,
    close_previous: Annotated[
        str | None, typer.Option(metavar="SYNTHESIS", help="Close the active phase with this synthesis.")
    ] = None,
) -> None:
    """Open the next phase."""
    call = invocation(context)
    call.show(layers_api.pipeline_open(call.memory, name, text_or_stdin(goal), close_previous))


@pipeline.command()
def close(
    context: typer.Context,
    hard: Annotated[str, typer.Option("--what-was-hard", "--hard", help="The difficulty.")],
    solved: Annotated[str, typer.Option("--how-solved", "--solved", help="What overcame it.")],
    synthesis: Annotated[str, typer.Option(help="What to take from the phase.")],
    status: Annotated[str, typer.Option(help="closed, abandoned or pivoted.")] = "closed",
    related_journal: Annotated[str | None, typer.Option(metavar="A,B", help="Dates or ids.")] = None,
    related_insights: Annotated[str | None, typer.Option(metavar="A,B", help="Ids.")] = None,
) -> None:
    """Close the active phase."""
    call = invocation(context)
    hard, solved, synthesis = map(text_or_stdin, (hard, solved, synthesis))
    entries, insights = comma_list(related_journal), comma_list(related_insights)
    call.show(
        layers_api.pipeline_close(
            call.memory,
            what_was_hard=hard,
            how_solved=solved,
            synthesis=synthesis,
            status=status,
            related_journal=entries,
            related_insights=insights,
        )
    )


@pipeline.command("list")
def list_phases(context: typer.Context) -> None:
    """List the phases in order."""
    call = invocation(context)
    call.show(layers_api.pipeline_list(call.memory))


@pipeline.command()
def current(context: typer.Context) -> None:
    """Show the active phase."""
    call = invocation(context)
    call.show(layers_api.pipeline_current(call.memory))


@pipeline.command()
def show(
    context: typer.Context,
    detail_last_n: Annotated[int, typer.Option(help="How many of the last phases to tell in full.")] = 3,
) -> None:
    """Tell the project's story."""
    call = invocation(context)
    call.show(layers_api.pipeline_show(call.memory, detail_last_n))
