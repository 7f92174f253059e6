"""Insights that hold across projects, and ratings of what recall finds."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Id, IfVersion, Text
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, text_or_stdin
from agent_recall_core import api
from agent_recall_layers import api as layers_api

_PANEL = "Awareness"
commands = typer.Typer()
group = typer.Typer(help="Read and add to the strongest insights of all projects.")
commands.add_typer(group, name="awareness", rich_help_panel=_PANEL)


@group.command()
def read(
    context: typer.Context,
    state: Annotated[
        bool, typer.Option("--state", help="List ids, trends and the archive, as --json does.")
    ] = False,
) -> None:
    """Show the awareness document."""
    call = invocation(context)
    call.show(
        layers_api.read_awareness_state(call.memory)
        if state or call.as_json
        else layers_api.read_awareness(call.memory)
    )


@group.command()
def update(
    context: typer.Context,
    insight: Annotated[str | None, typer.Option(help="The lesson, in one line.")] = None,
    evidence: Annotated[str, typer.Option(help="What showed it.")] = "",
    applies_when: Annotated[str | None, typer.Option(metavar="A,B", help="The situations it is for.")] = None,
    source: Annotated[str, typer.Option(help="Where it comes from.")] = "",
    severity: Annotated[str, typer.Option(help="critical, important or minor.")] = "important",
    trajectory: Annotated[str | None, typer.Option(help="Where the work is going.")] = None,
    blind_spots: Annotated[
        list[str] | None, typer.Option("--blind-spot", help="Replaces the list. May be given several times.")
    ] = None,
    identity: Annotated[str | None, typer.Option(help="Who the user is.")] = None,
    if_version: IfVersion = None,
) -> None:
    """Add or confirm an insight, or set the trajectory, blind spots or identity."""
    call = invocation(context)
    if insight is None and (evidence or applies_when or source):
        raise api.InputError("--evidence, --applies-when and --source describe an insight. Add --insight.")
    details = (text_or_stdin(evidence), comma_list(applies_when), severity, source)
    insights = [] if insight is None else [layers_api.Insight(text_or_stdin(insight), *details)]
    call.show(
        layers_api.awareness_update(
            call.memory,
            insights,
            trajectory=trajectory,
            blind_spots=blind_spots,
            identity=identity,
            version=if_version,
        )
    )


@group.command()
def rollup(
    context: typer.Context,
    threshold: Annotated[
        int, typer.Option(help="Confirmations with which an archived insight competes.")
    ] = 3,
) -> None:
    """Merge insights that say the same, and keep the strongest in awareness."""
    call = invocation(context)
    call.show(layers_api.awareness_rollup(call.memory, threshold))


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def insight(
    context: typer.Context,
    situation: Text,
    limit: Annotated[int, typer.Option(help="The most insights to show.")] = 5,
) -> None:
    """Find the insights of any project that apply to a situation."""
    call = invocation(context)
    call.show(
        layers_api.recall_insight(call.memory, text_or_stdin(situation), limit, include_awareness=False)
    )


@commands.command(rich_help_panel="Memory")
def feedback(
    context: typer.Context,
    memory_id: Id,
    query: Annotated[str, typer.Option(help="The query that found it.")],
    useful: Annotated[bool, typer.Option("--useful/--not-useful")] = True,
) -> None:
    """Rate a result of recall, for queries like the one that found it."""
    call = invocation(context)
    call.show(layers_api.feedback(call.memory, memory_id, text_or_stdin(query), useful))
