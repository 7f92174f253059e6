"""The start, the middle and the end of a session, as agents have them over MCP."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import (
    Assumptions,
    Confidence,
    Delta,
    HumanCorrection,
    Insights,
    Text,
    parse_insights,
)
from agent_recall_cli.invocation import FREE_TEXT, invocation, json_argument, text_or_stdin
from agent_recall_core import api
from agent_recall_layers import api as layers_api

commands = typer.Typer()
_PANEL = "Sessions"


@commands.command(rich_help_panel=_PANEL)
def session_start(
    context: typer.Context,
    task: Annotated[str, typer.Option("--context", help="The task at hand.")] = "",
    mode: Annotated[
        str, typer.Option(help="full, or lite for only the rules and where the work stands.")
    ] = "full",
) -> None:
    """Show the briefing that an agent starts with."""
    call = invocation(context)
    call.show(api.session_start(call.memory, text_or_stdin(task), mode=mode))


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def check(
    context: typer.Context,
    goal: Text = "",
    confidence: Confidence = "medium",
    assumptions: Assumptions = None,
    human_correction: HumanCorrection = None,
    delta: Delta = None,
    prior: Annotated[
        float | None, typer.Option(help="Starts a decision trail: the belief at first, 0 to 1.")
    ] = None,
    evidence: Annotated[
        list[str] | None,
        typer.Option(
            metavar="JSON",
            help="A factor, its direction (supports or weakens) and its weight. May be given several times.",
        ),
    ] = None,
    posterior: Annotated[float | None, typer.Option(help="The belief after the evidence, 0 to 1.")] = None,
    outcome: Annotated[str | None, typer.Option(help="How the decision turned out.")] = None,
    decision_id: Annotated[str | None, typer.Option(metavar="ID", help="The trail to add to.")] = None,
) -> None:
    """Record a goal as understood, and see past corrections to watch for."""
    call = invocation(context)
    goal, assumed = text_or_stdin(goal), assumptions or ()
    call.show(
        layers_api.check(
            call.memory,
            goal,
            confidence,
            assumed,
            human_correction=human_correction,
            delta=delta,
            prior=prior,
            evidence=[json_argument("--evidence", each) for each in evidence or ()],
            posterior=posterior,
            outcome=outcome,
            decision_id=decision_id,
        )
    )


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def session_end(
    context: typer.Context,
    summary: Text,
    insights: Insights = None,
    trajectory: Annotated[str | None, typer.Option("--next", "--trajectory", help="The next step.")] = None,
    blockers: Annotated[str | None, typer.Option(help="What stands in its way.")] = None,
    close_phase: Annotated[
        str | None, typer.Option(metavar="JSON", help="With `what_was_hard`, `how_solved` and `synthesis`.")
    ] = None,
    open_phase: Annotated[
        str | None, typer.Option(metavar="JSON", help="With `phase_name` and `goal`.")
    ] = None,
) -> None:
    """Save a journal entry, insights and the next step."""
    call = invocation(context)
    call.show(
        layers_api.session_end(
            call.memory,
            text_or_stdin(summary),
            parse_insights(insights),
            trajectory,
            blockers=blockers,
            close_phase=json_argument("--close-phase", close_phase) if close_phase else None,
            open_phase=json_argument("--open-phase", open_phase) if open_phase else None,
        )
    )
