"""Trying rules out, on one call or on past ones."""

from pathlib import Path
from typing import Annotated

import typer

from agent_recall_cli.invocation import FREE_TEXT, invocation, json_argument, text_or_stdin
from agent_recall_rules import api as rules_api

commands = typer.Typer()
_RULE_HELP = "A rule's id, or the words of one to try. Default: every active rule."


@commands.command("test", context_settings=FREE_TEXT)
def try_call(
    context: typer.Context,
    command: Annotated[
        str, typer.Argument(help="A shell command, or the file for --tool Edit, Write or Read.")
    ] = "",
    rule: Annotated[str | None, typer.Option(help=_RULE_HELP)] = None,
    tool: Annotated[str, typer.Option(help="The tool that is called.")] = "Bash",
    tool_input: Annotated[
        str | None, typer.Option("--input", metavar="JSON", help="The tool's arguments.")
    ] = None,
) -> None:
    """Show what the rules do to one call. Nothing is run or counted."""
    call = invocation(context)
    given = json_argument("--input", tool_input) if tool_input else None
    call.show(
        rules_api.check_action(
            call.memory, text_or_stdin(command), tool_name=tool, tool_input=given, rule=rule
        )
    )


@commands.command()
def replay(
    context: typer.Context,
    rule: Annotated[str | None, typer.Argument(help=_RULE_HELP)] = None,
    transcripts: Annotated[
        list[Path] | None,
        typer.Option("--transcript", help="A file or folder. Default: this project's sessions."),
    ] = None,
    limit: Annotated[int, typer.Option(help="The most calls to show.")] = 20,
) -> None:
    """Show which calls in past transcripts the rules would have stopped."""
    call = invocation(context)
    call.show(rules_api.corrections_replay(call.memory, rule, transcripts=transcripts or (), limit=limit))
