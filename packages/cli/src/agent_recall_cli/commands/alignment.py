"""Holding goals and statements against earlier decisions."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Assumptions, Confidence, Delta, HumanCorrection, Text
from agent_recall_cli.invocation import FREE_TEXT, invocation, text_or_stdin
from agent_recall_layers import api as layers_api

commands = typer.Typer()
_PANEL = "Alignment"

Category = Annotated[str, typer.Option(help="goal, scope, priority, technical or aesthetic.")]


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def alignment_check(
    context: typer.Context,
    goal: Text,
    confidence: Confidence = "medium",
    assumptions: Assumptions = None,
    unclear: Annotated[list[str] | None, typer.Option(help="An open question. May be repeated.")] = None,
    human_correction: HumanCorrection = None,
    delta: Delta = None,
    category: Category = "goal",
) -> None:
    """Record a goal with its assumptions and doubts, and see what it goes against."""
    call = invocation(context)
    call.show(
        layers_api.alignment_check(
            call.memory,
            text_or_stdin(goal),
            confidence,
            assumptions or (),
            unclear=unclear,
            human_correction=human_correction,
            delta=delta,
            category=category,
        )
    )


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def nudge(
    context: typer.Context,
    statement: Text,
    past: Annotated[
        str | None, typer.Option(help="An earlier statement that it contradicts, to log.")
    ] = None,
    question: Annotated[str | None, typer.Option(help="What to ask the human.")] = None,
    category: Category = "goal",
) -> None:
    """Find the earlier decision or rule that a statement contradicts."""
    call = invocation(context)
    now = text_or_stdin(statement)
    call.show(layers_api.nudge(call.memory, now, past_statement=past, question=question, category=category))


@commands.command(rich_help_panel=_PANEL)
def supersede(
    context: typer.Context,
    old: Annotated[str, typer.Argument(help="The id of the decision that no longer holds.")],
    new: Annotated[str, typer.Argument(help="The id of the one that does.")],
) -> None:
    """Let a newer decision take the place of an older one."""
    call = invocation(context)
    call.show(layers_api.supersede(call.memory, old, new))


@commands.command(rich_help_panel=_PANEL)
def synthesize(
    context: typer.Context,
    entries: Annotated[int, typer.Option(help="How many of the newest entries to read.")] = 5,
    focus: Annotated[str, typer.Option(help="full, decisions, blockers or goals.")] = "full",
    palace: Annotated[bool, typer.Option(help="Include the decisions in the palace.")] = True,
    consolidate: Annotated[bool, typer.Option("--consolidate", help="File what lasts in rooms.")] = False,
) -> None:
    """Sum up recent entries: goals, decisions, contradictions and blockers."""
    call = invocation(context)
    call.show(
        layers_api.context_synthesize(
            call.memory, entries, focus=focus, include_palace=palace, consolidate=consolidate
        )
    )
