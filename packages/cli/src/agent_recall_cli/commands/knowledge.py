"""Lessons."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import AllProjects
from agent_recall_cli.commands.palace import PANEL, Limit
from agent_recall_cli.invocation import invocation, text_or_stdin
from agent_recall_layers import api as layers_api

commands = typer.Typer()
knowledge = typer.Typer(help="Keep lessons: what went wrong, why, and the fix.")
commands.add_typer(knowledge, name="knowledge", rich_help_panel=PANEL)


@knowledge.command()
def write(
    context: typer.Context,
    category: Annotated[str, typer.Option(help="Any name, such as build or auth.")],
    title: Annotated[str, typer.Option(help="The lesson in one line.")],
    what: Annotated[str, typer.Option(help="What happened.")],
    cause: Annotated[str, typer.Option(help="The root cause.")],
    fix: Annotated[str, typer.Option(help="What solved it.")],
    severity: Annotated[str, typer.Option(help="critical, important or minor.")] = "important",
) -> None:
    """Save a lesson."""
    call = invocation(context)
    what, cause, fix = map(text_or_stdin, (what, cause, fix))
    call.show(
        layers_api.knowledge_write(
            call.memory, category, title, what_happened=what, root_cause=cause, fix=fix, severity=severity
        )
    )


@knowledge.command()
def read(
    context: typer.Context,
    category: Annotated[str | None, typer.Option(help="Only this category.")] = None,
    query: Annotated[str | None, typer.Option(help="Only lessons with these words.")] = None,
    limit: Limit = 20,
    all_projects: AllProjects = False,
) -> None:
    """Read lessons and remembered bug fixes."""
    call = invocation(context)
    call.show(layers_api.knowledge_read(call.memory, category, query, limit, all_projects=all_projects))
