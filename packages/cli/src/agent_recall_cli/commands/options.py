"""Arguments and options that several commands share."""

from typing import Annotated, Any

import typer

from agent_recall_cli.invocation import json_argument

Text = Annotated[str, typer.Argument(help="The text, or - for standard input.")]
Id = Annotated[str, typer.Argument(metavar="ID", help="As a card or a list shows it.")]
AllProjects = Annotated[bool, typer.Option("--all-projects", help="Every project, not just this one.")]
IfVersion = Annotated[
    str | None, typer.Option(metavar="VERSION", help="Refuse if the text has changed since --json gave this.")
]
Since = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Only from this day on.")]
Guard = Annotated[
    str | None, typer.Option(metavar="JSON", help='What to stop, such as `{"command": "npm"}`.')
]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="Each an id, or the start of one.")]
Stops = Annotated[
    list[str] | None,
    typer.Option(
        metavar="EXAMPLE", help="What the guard must stop: a shell command, or JSON. May be repeated."
    ),
]
Passes = Annotated[
    list[str] | None,
    typer.Option(metavar="EXAMPLE", help="What the guard must let through. May be repeated."),
]
Severity = Annotated[str | None, typer.Option(help="p0 or p1. Default: p0 for an absolute rule.")]
Wording = Annotated[str | None, typer.Option("--rule", metavar="TEXT", help="The rule in other words.")]
Confidence = Annotated[str, typer.Option(help="high, medium or low.")]
Assumptions = Annotated[list[str] | None, typer.Option("--assumption", help="May be given several times.")]
HumanCorrection = Annotated[str | None, typer.Option(help="What the human said instead.")]
Delta = Annotated[str | None, typer.Option(help="How that differs from the goal.")]
Insights = Annotated[
    list[str] | None,
    typer.Option("--insight", help="A lesson, as text or as a JSON object. May be given several times."),
]


def parse_insights(given: list[str] | None) -> list[Any]:
    return [json_argument("--insight", each) if each.startswith('{"') else each for each in given or ()]
