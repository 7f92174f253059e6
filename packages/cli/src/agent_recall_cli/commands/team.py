"""The rules in a repository: sharing, trusting, muting, and checking a change against them."""

import sys
from typing import Annotated

import typer

from agent_recall_cli import verification
from agent_recall_cli.commands.options import Ids
from agent_recall_cli.invocation import invocation
from agent_recall_rules import api as rules_api

commands = typer.Typer()
group_commands = typer.Typer()


@group_commands.command()
def share(context: typer.Context, rule_ids: Ids) -> None:
    """Copy rules to .agent-rules/ in the repository, for the team."""
    call = invocation(context)
    call.show(rules_api.corrections_share(call.memory, rule_ids))


@group_commands.command()
def trust(
    context: typer.Context,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Withdraw your trust.")] = False,
) -> None:
    """Show this repository's rules and what they would stop, and let them bind here."""
    call = invocation(context)
    shown = rules_api.corrections_trust(call.memory, yes=yes, off=off)
    call.show(shown)
    may_ask = shown.rules and not (shown.trusted or off or call.as_json) and sys.stdin.isatty()
    if may_ask and typer.confirm("Let them bind here?"):
        rules_api.corrections_trust(call.memory, yes=True, version=shown.version)
        typer.echo("They bind here, and so will later changes on the default branch.")


@group_commands.command()
def mute(
    context: typer.Context,
    rule_ids: Ids,
    off: Annotated[bool, typer.Option("--off", help="Let them bind again.")] = False,
) -> None:
    """Turn team rules off for yourself."""
    call = invocation(context)
    call.show(rules_api.corrections_mute(call.memory, rule_ids, off=off))


@commands.command(rich_help_panel="Corrections")
def verify(
    context: typer.Context,
    base: Annotated[
        str | None,
        typer.Option(metavar="REF", help="Check all since this commit. Default: the default branch."),
    ] = None,
    staged: Annotated[bool, typer.Option("--staged", help="Check what is staged.")] = False,
    message_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Check only the commit message in this file.")
    ] = None,
    output: Annotated[str, typer.Option("--format", help="text, github or sarif.")] = "text",
) -> None:
    """Check a change against the rules in .agent-rules/. Exits 1 on a violation, and 2 on an error."""
    status = verification.run(
        invocation(context), staged=staged, base=base, message_file=message_file, output=output
    )
    raise typer.Exit(status)
