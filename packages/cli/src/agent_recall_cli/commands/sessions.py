"""The start, the middle and the end of a session, as agents have them over MCP."""

from agent_recall_cli.commands.options import (
    ASSUMPTIONS,
    CONFIDENCE,
    DELTA,
    DRY_RUN,
    HUMAN_CORRECTION,
    INSIGHTS,
    json_option,
)
from agent_recall_cli.declarations import Commands, Option, Text
from agent_recall_cli.invocation import json_argument, text_or_stdin

DAY = Option("Default: today.", metavar="YYYY-MM-DD")

commands = Commands("Sessions")
commands.add(
    "session-start",
    "session_start",
    "Show the briefing that an agent starts with.",
    context=Option("The task at hand.", parse=text_or_stdin),
    mode="full, or lite for only the rules and where the work stands.",
)
commands.add(
    "check",
    "check",
    "Record a goal as understood, and see past corrections to watch for.",
    goal=Text(),
    confidence=CONFIDENCE,
    assumptions=ASSUMPTIONS,
    human_correction=HUMAN_CORRECTION,
    delta=DELTA,
    prior="Starts a decision trail: the belief at first, 0 to 1.",
    evidence=Option(
        "A factor, its direction (supports or weakens) and its weight. May be given several times.",
        metavar="JSON",
        type=list[str],
        parse=lambda given: [json_argument("--evidence", each) for each in given],
    ),
    posterior="The belief after the evidence, 0 to 1.",
    outcome="How the decision turned out.",
    decision_id=Option("The trail to add to.", metavar="ID"),
)
commands.add(
    "session-end",
    "session_end",
    "Save a journal entry, insights and the next step.",
    summary=Text(),
    insights=INSIGHTS,
    trajectory=Option("The next step.", "--next --trajectory"),
    blockers="What stands in its way.",
    close_phase=json_option("With `what_was_hard`, `how_solved` and `synthesis`.", "--close-phase"),
    open_phase=json_option("With `phase_name` and `goal`.", "--open-phase"),
)
commands.add("sessions", "sessions", "List the day's sessions in every project, saved or not.", date=DAY)
commands.add(
    "saveall",
    "saveall",
    "Save and join all of the day's sessions, and merge their insights.",
    insights=INSIGHTS,
    date=DAY,
    dry_run=DRY_RUN,
)
