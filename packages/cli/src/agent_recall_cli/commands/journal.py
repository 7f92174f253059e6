"""Writing, reading and tidying the journal."""

import shlex
from typing import Annotated

import typer

from agent_recall_cli.commands.options import Insights, Text, parse_insights
from agent_recall_cli.invocation import FREE_TEXT, comma_list, invocation, printable, text_or_stdin
from agent_recall_layers import api as layers_api

commands = typer.Typer()
_PANEL = "Journal"

Section = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"{', '.join(layers_api.JOURNAL_SECTIONS)}.")
]
PalaceRoom = Annotated[str | None, typer.Option(metavar="ROOM", help="File it in this room too.")]
Day = Annotated[str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Default: today.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be done, and write nothing.")]
Entry = Annotated[str, typer.Argument(help="An entry's id or file name.")]


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def capture(
    context: typer.Context,
    question: Text,
    answer: Text,
    tags: Annotated[str | None, typer.Option(metavar="A,B", help="More words to find it by.")] = None,
    palace_room: PalaceRoom = None,
) -> None:
    """Note a question and its answer."""
    call = invocation(context)
    texts = text_or_stdin(question), text_or_stdin(answer)
    call.show(layers_api.journal_capture(call.memory, *texts, tags=comma_list(tags), palace_room=palace_room))


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def write(
    context: typer.Context, content: Text, section: Section = None, palace_room: PalaceRoom = None
) -> None:
    """Write a journal entry, or one section of today's journal."""
    call = invocation(context)
    call.show(
        layers_api.journal_write(
            call.memory, text_or_stdin(content), section=section, palace_room=palace_room
        )
    )


@commands.command(rich_help_panel=_PANEL)
def read(
    context: typer.Context,
    date: Annotated[str, typer.Option(help="A day (2026-03-31), a week (2026-W14) or latest.")] = "latest",
    section: Section = None,
) -> None:
    """Read the journal of a day or a week."""
    call = invocation(context)
    call.show(layers_api.journal_read(call.memory, date, section or "all"))


@commands.command("list", rich_help_panel=_PANEL)
def list_entries(
    context: typer.Context, limit: Annotated[int, typer.Option(help="The most files to show.")] = 10
) -> None:
    """List the newest journal files."""
    call = invocation(context)
    call.show(layers_api.journal_list(call.memory, limit))


@commands.command(rich_help_panel=_PANEL, context_settings=FREE_TEXT)
def search(
    context: typer.Context,
    query: Text,
    section: Section = None,
    include_palace: Annotated[bool, typer.Option("--include-palace", help="Search the palace too.")] = False,
    limit: Annotated[int, typer.Option(help="The most results to show.")] = 20,
) -> None:
    """Search the journal and its archive. `recall` searches everything."""
    call = invocation(context)
    query = text_or_stdin(query)
    found = layers_api.journal_search(
        call.memory, query, section=section, include_palace=include_palace, limit=limit
    )
    if found.results or call.as_json:
        call.show(found)
    else:
        typer.echo("Nothing in the journal matches. To search rules, decisions and notes too:")
        typer.echo(printable(f"  agent-recall recall {shlex.quote(query)}".replace("\n", " ")))


@commands.command(rich_help_panel=_PANEL)
def state(
    context: typer.Context,
    action: Annotated[str, typer.Argument(help="read or write.")] = "read",
    data: Annotated[str | None, typer.Argument(help="A JSON object, or - for standard input.")] = None,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Default: read the newest, write today's.")
    ] = None,
) -> None:
    """Read or write the JSON state that one agent leaves for the next."""
    call = invocation(context)
    call.show(layers_api.journal_state(call.memory, action, data and text_or_stdin(data), date))


@commands.command(rich_help_panel=_PANEL)
def cold_start(context: typer.Context) -> None:
    """Catch up: the palace in brief, the last two days, and the week in outline."""
    call = invocation(context)
    call.show(layers_api.journal_cold_start(call.memory))


@commands.command(rich_help_panel=_PANEL)
def archive(
    context: typer.Context, older_than_days: Annotated[int, typer.Option(help="What counts as old.")] = 7
) -> None:
    """Move old entries to the archive, where they are still found."""
    call = invocation(context)
    call.show(layers_api.journal_archive(call.memory, older_than_days))


@commands.command(rich_help_panel=_PANEL)
def rollup(
    context: typer.Context,
    min_age_days: Annotated[int, typer.Option(help="Only entries older than this.")] = 7,
    min_entries: Annotated[int, typer.Option(help="Only weeks with this many.")] = 2,
    dry_run: DryRun = False,
) -> None:
    """Gather each old week on one page, and archive its entries."""
    call = invocation(context)
    call.show(
        layers_api.journal_rollup(
            call.memory, min_age_days=min_age_days, min_entries=min_entries, dry_run=dry_run
        )
    )


@commands.command(rich_help_panel=_PANEL)
def merge(context: typer.Context, target: Entry, source: Entry) -> None:
    """Join two journal files into the first."""
    call = invocation(context)
    call.show(layers_api.journal_merge(call.memory, target, source))


@commands.command(rich_help_panel="Sessions")
def sessions(context: typer.Context, date: Day = None) -> None:
    """List the day's sessions in every project, saved or not."""
    call = invocation(context)
    call.show(layers_api.sessions(call.memory, date))


@commands.command(rich_help_panel="Sessions")
def saveall(
    context: typer.Context,
    insights: Insights = None,
    date: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Save and join all of the day's sessions, and merge their insights."""
    call = invocation(context)
    call.show(layers_api.saveall(call.memory, parse_insights(insights), date=date, dry_run=dry_run))
