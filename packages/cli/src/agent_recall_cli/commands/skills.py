"""Skills."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Text
from agent_recall_cli.commands.palace import PANEL, Limit
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, text_or_stdin
from agent_recall_layers import api as layers_api

Which = Annotated[str, typer.Argument(metavar="SKILL", help="Its id, number or name.")]

commands = typer.Typer()
skill = typer.Typer(help="Keep IF-THEN procedures that surface when they apply.")
commands.add_typer(skill, name="skill", rich_help_panel=PANEL)


@skill.command()
def write(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A short name.")],
    when: Annotated[str, typer.Option(help="The situation that it is for.")],
    steps: Annotated[list[str], typer.Option("--step", help="What to do. Give it once for each step.")],
    triggers: Annotated[
        str | None, typer.Option(metavar="A,B", help="Phrases that bring it up. Default: its name.")
    ] = None,
    globs: Annotated[
        list[str] | None, typer.Option("--glob", help="Files that bring it up. Repeatable.")
    ] = None,
    topic: Annotated[str | None, typer.Option(help="Its subject.")] = None,
    before: Annotated[list[str] | None, typer.Option("--precondition", help="Repeatable.")] = None,
    after: Annotated[list[str] | None, typer.Option("--postcondition", help="Repeatable.")] = None,
    pitfalls: Annotated[list[str] | None, typer.Option("--pitfall", help="Repeatable.")] = None,
    evidence: Annotated[str | None, typer.Option(help="Where it has worked.")] = None,
) -> None:
    """Save a skill."""
    call = invocation(context)
    saved = layers_api.skill_write(
        call.memory,
        name,
        when,
        steps,
        triggers=comma_list(triggers),
        file_globs=globs or (),
        topic=topic,
        preconditions=before or (),
        postconditions=after or (),
        pitfalls=pitfalls or (),
        evidence=evidence,
    )
    call.show(saved)


@skill.command("list")
def list_skills(context: typer.Context) -> None:
    """List the skills, the strongest first."""
    call = invocation(context)
    call.show(layers_api.skill_list(call.memory))


@skill.command(context_settings=FREE_TEXT)
def recall(
    context: typer.Context,
    intent: Text = "",
    file: Annotated[str | None, typer.Option(metavar="PATH", help="A file that you are working on.")] = None,
    limit: Limit = 5,
) -> None:
    """Find the skills for a task or a file."""
    call = invocation(context)
    call.show(layers_api.skill_recall(call.memory, text_or_stdin(intent), file, limit))


@skill.command()
def confirm(context: typer.Context, which: Which) -> None:
    """Say that a skill worked, so that it fades more slowly."""
    call = invocation(context)
    call.show(layers_api.skill_confirm(call.memory, which))


@skill.command()
@skill.command("penalize", hidden=True)
def penalise(context: typer.Context, which: Which) -> None:
    """Say that a skill failed, so that it fades faster."""
    call = invocation(context)
    call.show(layers_api.skill_penalise(call.memory, which))
