"""Insights that hold across projects."""

from collections.abc import Sequence
from typing import Any

from agent_recall_cli.commands.options import IF_VERSION, comma_separated, repeated
from agent_recall_cli.declarations import Commands, Text
from agent_recall_cli.invocation import Invocation, text_or_stdin
from agent_recall_core import api
from agent_recall_layers import api as layers_api

commands = Commands("Awareness")
commands.group("awareness", "Read and add to the strongest insights of all projects.")


@commands.define("awareness read", state="List ids, trends and the archive, as --json does.")
def read(call: Invocation, state: bool = False) -> api.Result:
    """Show the awareness document."""
    if state or call.as_json:
        return layers_api.read_awareness_state(call.memory)
    return layers_api.read_awareness(call.memory)


@commands.define(
    "awareness update",
    "awareness_update",
    insight="The lesson, in one line.",
    evidence="What showed it.",
    applies_when=comma_separated("The situations it is for."),
    source="Where it comes from.",
    severity="critical, important or minor.",
    trajectory="Where the work is going.",
    blind_spots=repeated("Replaces the list. May be given several times.", "--blind-spot"),
    identity="Who the user is.",
    version=IF_VERSION,
)
def update(
    call: Invocation,
    insight: str | None = None,
    evidence: str = "",
    applies_when: Sequence[str] = (),
    source: str = "",
    severity: str = "important",
    **arguments: Any,
) -> api.Result:
    """Add or confirm an insight, or set the trajectory, blind spots or identity."""
    if insight is None and (evidence or applies_when or source):
        raise api.InputError("--evidence, --applies-when and --source describe an insight. Add --insight.")
    details = (text_or_stdin(evidence), applies_when, severity, source)
    insights = [] if insight is None else [layers_api.Insight(text_or_stdin(insight), *details)]
    return layers_api.awareness_update(call.memory, insights, **arguments)


commands.add(
    "awareness rollup",
    "awareness_rollup",
    "Merge insights that say the same, and keep the strongest in awareness.",
    threshold="Confirmations with which an archived insight competes.",
)


@commands.define(
    "insight", "recall_insight", context=Text(metavar="SITUATION"), limit="The most insights to show."
)
def insight(call: Invocation, **arguments: Any) -> api.Result:
    """Find the insights of any project that apply to a situation."""
    return layers_api.recall_insight(call.memory, include_awareness=False, **arguments)
