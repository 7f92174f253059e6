"""The start, the middle and the end of a session, as agents have them over MCP."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Text
from agent_recall_cli.invocation import FREE_TEXT, invocation, json_argument, text_or_stdin
from agent_recall_core import api

commands = typer.Typer()
_PANEL = "Sessions"


@commands.command(rich_help_panel=_PANEL)
def session_start(
    context: typer.Context, task: Annotated[str, typer.Option("--context", help="The task at hand.")] = ""
) -> None:
    """Show the briefing that an agent starts with."""
    call = invocation(context)
    call.show(api.session_start(call.memory, text_or_stdin(task)))


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def check(
    context: typer.Context,
    goal: Text = "",
    confidence: Annotated[str, typer.Option(help="high, medium or low.")] = "medium",
    assumptions: Annotated[
        list[str] | None, typer.Option("--assumption", help="May be given several times.")
    ] = None,
    human_correction: Annotated[str | None, typer.Option(help="What the human said instead.")] = None,
    delta: Annotated[str | None, typer.Option(help="How that differs from the goal.")] = None,
) -> None:
    """Record a goal as understood, and see past corrections to watch for."""
    call = invocation(context)
    goal, assumed = text_or_stdin(goal), assumptions or ()
    call.show(
        api.check(call.memory, goal, confidence, assumed, human_correction=human_correction, delta=delta)
    )


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def session_end(
    context: typer.Context,
    summary: Text,
    insights: Annotated[
        list[str] | None,
        typer.Option("--insight", help="A lesson, as text or as a JSON object. May be given several times."),
    ] = None,
    trajectory: Annotated[str | None, typer.Option("--next", "--trajectory", help="The next step.")] = None,
    blockers: Annotated[str | None, typer.Option(help="What stands in its way.")] = None,
) -> None:
    """Save a journal entry, insights and the next step."""
    call = invocation(context)
    learned = [json_argument("--insight", each) if each.startswith('{"') else each for each in insights or ()]
    call.show(api.session_end(call.memory, text_or_stdin(summary), learned, trajectory, blockers=blockers))
