"""Holding goals and statements against earlier decisions."""

from agent_recall_cli.commands.options import ASSUMPTIONS, CONFIDENCE, DELTA, HUMAN_CORRECTION, repeated
from agent_recall_cli.declarations import Argument, Commands, Option, Text

CATEGORY = Option("goal, scope, priority, technical or aesthetic.")

commands = Commands("Alignment")
commands.add(
    "alignment-check",
    "alignment_check",
    "Record a goal with its assumptions and doubts, and see what it goes against.",
    goal=Text(),
    confidence=CONFIDENCE,
    assumptions=ASSUMPTIONS,
    unclear=repeated("An open question. May be repeated."),
    human_correction=HUMAN_CORRECTION,
    delta=DELTA,
    category=CATEGORY,
)
commands.add(
    "nudge",
    "nudge",
    "Find the earlier decision or rule that a statement contradicts.",
    current_statement=Text(metavar="STATEMENT"),
    past_statement=Option("An earlier statement that it contradicts, to log.", "--past"),
    question="What to ask the human.",
    category=CATEGORY,
)
commands.add(
    "supersede",
    "supersede",
    "Let a newer decision take the place of an older one.",
    old_id=Argument("The id of the decision that no longer holds.", metavar="OLD"),
    new_id=Argument("The id of the one that does.", metavar="NEW"),
)
commands.add(
    "synthesize",
    "context_synthesize",
    "Sum up recent entries: goals, decisions, contradictions and blockers.",
    entries="How many of the newest entries to read.",
    focus="full, decisions, blockers or goals.",
    include_palace=Option("Include the decisions in the palace.", "--palace/--no-palace"),
    consolidate="File what lasts in rooms.",
)
