"""Arguments and options that several commands share."""

from typing import Any

from agent_recall_cli.declarations import Argument, Option
from agent_recall_cli.invocation import comma_list, json_argument


def comma_separated(help: str) -> Option:
    return Option(help, metavar="A,B", parse=comma_list)


def repeated(help: str, flags: str = "", metavar: str | None = None) -> Option:
    return Option(help, flags, metavar=metavar, type=list[str])


def json_option(help: str, flag: str) -> Option:
    return Option(help, flag, metavar="JSON", parse=lambda text: json_argument(flag, text) if text else None)


def _insights(given: list[str]) -> list[Any]:
    return [json_argument("--insight", each) if each.startswith('{"') else each for each in given]


ID = Argument("As a card or a list shows it.", metavar="ID")
IDS = Argument("Each an id, or the start of one.", metavar="ID...", type=list[str])
ALL_PROJECTS = Option("Every project, not just this one.")
YES = Option("Do not ask.", "--yes -y")
DRY_RUN = Option("Say what would be done, and write nothing.")
IF_VERSION = Option(
    "Refuse if the text has changed since --json gave this.", "--if-version", metavar="VERSION"
)
SINCE = Option("Only from this day on.", metavar="YYYY-MM-DD")
TAGS = comma_separated("More words to find it by.")
GUARD = Option('What to stop, such as `{"command": "npm"}`.', metavar="JSON")
STOPS = repeated("What the guard must stop: a shell command, or JSON. May be repeated.", metavar="EXAMPLE")
PASSES = repeated("What the guard must let through. May be repeated.", metavar="EXAMPLE")
SEVERITY = Option("p0 or p1. Default: p0 for an absolute rule.")
CONFIDENCE = Option("high, medium or low.")
ASSUMPTIONS = repeated("May be given several times.", "--assumption")
HUMAN_CORRECTION = Option("What the human said instead.")
DELTA = Option("How that differs from the goal.")
INSIGHTS = Option(
    "A lesson, as text or as a JSON object. May be given several times.",
    "--insight",
    type=list[str],
    parse=_insights,
)
