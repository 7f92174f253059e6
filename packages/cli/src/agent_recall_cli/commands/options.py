"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Text = Annotated[str, typer.Argument(help="The text, or - for standard input.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="As a card or a list shows it.")]
AllProjects = Annotated[bool, typer.Option("--all-projects", help="Every project, not just this one.")]
Since = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Only from this day on.")]
Guard = Annotated[
    str | None, typer.Option(metavar="JSON", help='What to stop, such as `{"command": "npm"}`.')
]
Severity = Annotated[str | None, typer.Option(help="p0 or p1. Default: p0 for an absolute rule.")]
Wording = Annotated[str | None, typer.Option("--rule", metavar="TEXT", help="The rule in other words.")]
