"""`corrections`, continued: rules into files and out of them, and the rules of a team."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import typer

from agent_recall_cli.commands.options import ALL_PROJECTS, IDS, SINCE, YES
from agent_recall_cli.declarations import Argument, Commands, Option
from agent_recall_cli.invocation import Invocation, json_argument
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = Commands("Corrections")


@commands.define(
    "corrections export",
    "corrections_export",
    all_projects=ALL_PROJECTS,
    include_retracted="Also rules that have ended.",
    since=SINCE,
)
def export(call: Invocation, **arguments: Any) -> None:
    """Print the rules as corrections-export/v1, with their guards, and without secrets or prompts."""
    rows = rules_api.corrections_export(call.memory, **arguments)
    call.show_json(rows)
    totals = Counter(row["project"].replace("__global__", "global") for row in rows)
    held = ", ".join(f"{name} {total}" for name, total in totals.items()) or "none"
    typer.echo(f"Rules exported: {held}. They come with their guards, and without your prompts.", err=True)


@commands.define(
    "corrections import",
    file=Argument("A corrections-export/v1 file, or - for standard input."),
    as_candidates="Bind nobody until reviewed.",
)
def import_(call: Invocation, file: str, as_candidates: bool = False) -> api.Result:
    """Import exported rules into their own projects, or into the one given with --project."""
    try:
        text = file if file == "-" else api.decode_text(Path(file).read_bytes(), errors="replace")
        rows = json_argument(file, text)
    except (OSError, UnicodeError) as error:
        raise api.InputError(f"Cannot read {file}: {error}.") from None
    return rules_api.corrections_import(
        call.memory, rows, here=bool(call.project), as_candidates=as_candidates
    )


commands.add(
    "corrections sync",
    "corrections_sync",
    "Keep the rules current in a marked block of a file, for clients without hooks.",
    ids=Argument("Your own rules to publish in a tracked file.", metavar="[ID]...", type=list[str]),
    to=Option("The instruction file.", metavar="FILE"),
    remove="Take the block out again.",
)
commands.add(
    "corrections share",
    "corrections_share",
    "Copy rules to .agent-rules/ in the repository, for the team.",
    ids=IDS,
)


@commands.define("corrections trust", yes=YES, off="Withdraw your trust.")
def trust(call: Invocation, yes: bool = False, off: bool = False) -> None:
    """Show this repository's rules and what they would stop, and let them bind here."""
    shown = rules_api.corrections_trust(call.memory, yes=yes, off=off)
    call.show(shown)
    may_ask = shown.rules and not (shown.trusted or off or call.as_json) and sys.stdin.isatty()
    if may_ask and typer.confirm("Let them bind here?"):
        rules_api.corrections_trust(call.memory, yes=True, version=shown.version)
        typer.echo("They bind here, and so will later changes on the default branch.")


commands.add(
    "corrections mute",
    "corrections_mute",
    "Turn team rules off for yourself.",
    ids=IDS,
    off="Let them bind again.",
)
