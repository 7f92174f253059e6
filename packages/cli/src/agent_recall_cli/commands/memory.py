"""Saving, finding and removing memories."""

import sys
from typing import Annotated

import typer

from agent_recall_cli.commands.options import AllProjects, Guard, Id, Passes, Since, Stops, Text
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, text_or_stdin
from agent_recall_core import api

commands = typer.Typer()
_PANEL = "Memory"


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def remember(
    context: typer.Context,
    text: Text,
    kind: Annotated[
        str | None, typer.Option("--type", help=f"{', '.join(api.KINDS)}. Default: told from the text.")
    ] = None,
    hint: Annotated[str | None, typer.Option("--context", help="A hint for telling the type.")] = None,
    tags: Annotated[str | None, typer.Option(metavar="A,B", help="More words to find it by.")] = None,
    guard: Guard = None,
    stops: Stops = None,
    passes: Passes = None,
    scope: Annotated[str | None, typer.Option(help="For a rule: project or global.")] = None,
    confirms: Annotated[str | None, typer.Option(metavar="ID", help="The rule that it settles.")] = None,
    supersedes: Annotated[
        str | None, typer.Option(metavar="ID", help="The decision or rule that it replaces.")
    ] = None,
    retracts: Annotated[
        str | None,
        typer.Option(metavar="ID", help="The rule that the user took back. The text is the reason."),
    ] = None,
) -> None:
    """Save a correction, decision, bug fix, insight or note."""
    call = invocation(context)
    call.show(
        api.remember(
            call.memory,
            text_or_stdin(text),
            kind,
            context=hint,
            tags=comma_list(tags),
            guard=guard,
            stops=stops,
            passes=passes,
            scope=scope,
            confirms=confirms,
            supersedes=supersedes,
            retracts=retracts,
        )
    )


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def recall(
    context: typer.Context,
    query: Text,
    limit: Annotated[int, typer.Option(help="The most results to show.")] = 10,
    all_projects: AllProjects = False,
    since: Since = None,
    kind: Annotated[
        list[str] | None,
        typer.Option("--kind", "--type", metavar="KIND", help="Only this kind, such as decision or journal."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show why each result ranks where it does.")
    ] = False,
    useful: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Rate a result up for this query.")
    ] = None,
    useless: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Rate a result down for this query.")
    ] = None,
) -> None:
    """Search every layer of this project and the global ones."""
    call = invocation(context)
    ratings = [
        {"id": memory_id, "useful": verdict}
        for verdict, ids in ((True, useful), (False, useless))
        for memory_id in ids or ()
    ]
    call.show(
        api.recall(
            call.memory,
            text_or_stdin(query),
            limit,
            all_projects=all_projects,
            since=since,
            kinds=comma_list(",".join(kind or ())),
            feedback=ratings,
            explain=explain,
        )
    )


@commands.command(rich_help_panel=_PANEL)
def forget(
    context: typer.Context,
    memory_id: Id,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Remove a memory and every copy of it. In a terminal it asks before it changes other memories."""
    call, version = invocation(context), None
    if sys.stdin.isatty() and call.stdout.isatty() and not (dry_run or yes or call.as_json):
        preview = api.forget(call.memory, memory_id, dry_run=True)
        version = preview.version
        if preview.affects_others:
            call.show(preview)
            if not typer.confirm("Forget it? This cannot be undone."):
                raise api.InputError("Nothing was forgotten.")
    call.show(api.forget(call.memory, memory_id, dry_run=dry_run, version=version))
