"""Rules into files and out of them."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from agent_recall_cli.commands.options import AllProjects, Since
from agent_recall_cli.invocation import invocation, json_argument
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = typer.Typer()


@commands.command()
def export(
    context: typer.Context,
    all_projects: AllProjects = False,
    include_retracted: Annotated[
        bool, typer.Option("--include-retracted", help="Also rules that have ended.")
    ] = False,
    since: Since = None,
) -> None:
    """Print the rules as corrections-export/v1, with their guards, and without secrets or prompts."""
    call = invocation(context)
    rows = rules_api.corrections_export(
        call.memory, all_projects=all_projects, include_retracted=include_retracted, since=since
    )
    call.show_json(rows)
    totals = Counter(row["project"].replace("__global__", "global") for row in rows)
    held = ", ".join(f"{name} {total}" for name, total in totals.items()) or "none"
    typer.echo(f"Rules exported: {held}. They come with their guards, and without your prompts.", err=True)


@commands.command("import")
def import_(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help="A corrections-export/v1 file, or - for standard input.")],
    as_candidates: Annotated[
        bool, typer.Option("--as-candidates", help="Bind nobody until reviewed.")
    ] = False,
) -> None:
    """Import exported rules into their own projects, or into the one given with --project."""
    call = invocation(context)
    try:
        rows = json_argument(
            file, file if file == "-" else api.decode_text(Path(file).read_bytes(), errors="replace")
        )
    except (OSError, UnicodeError) as error:
        raise api.InputError(f"Cannot read {file}: {error}.") from None
    call.show(
        rules_api.corrections_import(call.memory, rows, here=bool(call.project), as_candidates=as_candidates)
    )


@commands.command()
def sync(
    context: typer.Context,
    rule_ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="Your own rules to publish in a tracked file."),
    ] = None,
    to: Annotated[str, typer.Option(metavar="FILE", help="The instruction file.")] = "AGENTS.md",
    remove: Annotated[bool, typer.Option("--remove", help="Take the block out again.")] = False,
) -> None:
    """Keep the rules current in a marked block of a file, for clients without hooks."""
    call = invocation(context)
    call.show(rules_api.corrections_sync(call.memory, to, ids=rule_ids or (), remove=remove))
