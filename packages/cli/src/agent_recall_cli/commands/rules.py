"""Making rules, pausing them, checking a change against them, and what the evidence says about them."""

from typing import Any

import typer

from agent_recall_cli import verification
from agent_recall_cli.commands.options import ALL_PROJECTS, GUARD, PASSES, SEVERITY, STOPS
from agent_recall_cli.declarations import Argument, Commands, Option, Text
from agent_recall_cli.invocation import Invocation, text_or_stdin
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = Commands("Corrections")


@commands.define(
    "verify",
    "verify",
    base=Option("Check all since this commit. Default: the default branch.", metavar="REF"),
    staged="Check what is staged.",
    message_file=Option("Check only the commit message in this file.", metavar="FILE"),
    output=Option("text, github or sarif.", "--format"),
)
def verify(call: Invocation, output: str = "text", **arguments: Any) -> None:
    """Check a change against the rules in .agent-rules/. Exits 1 on a violation, and 2 on an error."""
    raise typer.Exit(verification.run(call, output=output, **arguments))


@commands.define(
    "correct",
    "correct",
    text=Text(),
    everywhere=Option("For every project.", "--global"),
    guard=GUARD,
    stops=STOPS,
    passes=PASSES,
    severity=SEVERITY,
    correction="The text, as an option.",
    goal="What the agent was doing, kept as evidence.",
    delta="What it got wrong, kept as evidence.",
)
def correct(
    call: Invocation, text: str = "", correction: str = "", goal: str = "", delta: str = "", **arguments: Any
) -> api.Result:
    """Make a rule. A plain one, such as "never use npm", gets its guard by itself."""
    evidence = "; ".join(filter(None, [goal, delta]))
    return rules_api.correct(call.memory, text or text_or_stdin(correction), evidence=evidence, **arguments)


commands.add(
    "stats", "stats", "Show how often each rule was heeded, prevented and broken.", all_projects=ALL_PROJECTS
)
commands.add(
    "reflect",
    "reflect",
    "Gather the mistakes that recur, and answer a class of them with one rule.",
    failure_class=Option("One class of failure.", "--class"),
    rule="A broader, global rule that answers that class.",
    guard=GUARD,
)
commands.add(
    "predict-loo",
    "predict_loo",
    "Measure whether earlier corrections could have foreseen later ones.",
    all_projects=ALL_PROJECTS,
)
commands.add("undo", "undo", "Take back the last change to this project's rules.")
commands.add(
    "pause",
    "pause",
    "Check no guard and capture nothing in this project for a while.",
    minutes=Argument("For how long."),
    off="End the pause.",
)
