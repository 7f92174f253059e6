"""Cached analyses."""

from typing import Annotated

import typer

from agent_recall_cli.commands.options import Id, Text
from agent_recall_cli.invocation import FREE_TEXT, invocation, text_or_stdin
from agent_recall_layers import api as layers_api

commands = typer.Typer()
group = typer.Typer(help="Cache an analysis, and get it back while it still holds.")
commands.add_typer(group, name="digest", rich_help_panel="Memory")

Stale = Annotated[bool, typer.Option("--stale", help="Include stale digests.")]
NoGlobal = Annotated[bool, typer.Option("--no-global", help="Leave out the global digests.")]


@group.command()
def store(
    context: typer.Context,
    title: Annotated[str, typer.Option(help="What the analysis is.")],
    content: Annotated[str, typer.Option(help="The analysis, or - for standard input.")],
    scope: Annotated[str, typer.Option(help="What it covers.")] = "",
    files: Annotated[
        list[str] | None,
        typer.Option("--file", help="A file whose change makes it stale. May be given several times."),
    ] = None,
    ttl: Annotated[float, typer.Option(metavar="HOURS", help="How long it holds; 0 for ever.")] = 168,
    is_global: Annotated[bool, typer.Option("--global", help="Offer it in every project.")] = False,
    source_agent: Annotated[str | None, typer.Option(help="Who made it.")] = None,
    source_query: Annotated[str | None, typer.Option(help="The question that it answers.")] = None,
) -> None:
    """Save a digest, or refresh the one on the same subject."""
    call = invocation(context)
    stored = layers_api.digest_store(
        call.memory,
        title,
        text_or_stdin(content),
        scope,
        source_files=files or (),
        source_agent=source_agent,
        source_query=source_query,
        ttl_hours=ttl,
        is_global=is_global,
    )
    call.show(stored)


@group.command(context_settings=FREE_TEXT)
def recall(
    context: typer.Context,
    query: Text,
    limit: Annotated[int, typer.Option(help="The most digests to show.")] = 5,
    stale: Stale = False,
    no_global: NoGlobal = False,
) -> None:
    """Find digests, best first."""
    call = invocation(context)
    query = text_or_stdin(query)
    call.show(
        layers_api.digest_recall(call.memory, query, limit, include_stale=stale, include_global=not no_global)
    )


@group.command()
def read(context: typer.Context, digest_id: Id) -> None:
    """Show a whole digest."""
    call = invocation(context)
    call.show(layers_api.digest_read(call.memory, digest_id))


@group.command("list")
def list_digests(context: typer.Context, stale: Stale = False, no_global: NoGlobal = False) -> None:
    """List the digests of this project and the global ones."""
    call = invocation(context)
    call.show(layers_api.digest_list(call.memory, include_stale=stale, include_global=not no_global))


@group.command()
def invalidate(
    context: typer.Context,
    digest_id: Id,
    reason: Annotated[str | None, typer.Option(help="Why it no longer holds.")] = None,
) -> None:
    """Mark a digest as stale."""
    call = invocation(context)
    call.show(layers_api.digest_invalidate(call.memory, digest_id=digest_id, reason=reason))
