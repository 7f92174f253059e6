"""The part of `remember` that adds, settles, replaces and ends rules."""

from dataclasses import replace

from agent_recall_core import arguments
from agent_recall_core.memory import Memory
from agent_recall_core.store import projects
from agent_recall_rules.ledger import authority, rulebook
from agent_recall_rules.operations.corrections import ExamplesInput, GuardInput, statement_of
from agent_recall_rules.operations.results import Correction, describe

SCOPES = ("project", "global")
_NO_PROJECT = (
    'No project was found here, so it binds in none. Save it again with `project` or `scope` "global".'
)


def remember_rule(
    memory: Memory,
    text: str,
    *,
    guard: GuardInput,
    stops: ExamplesInput,
    passes: ExamplesInput,
    scope: str | None,
    confirms: str,
    supersedes: str,
) -> Correction:
    statement = statement_of(memory, text, "remember", guard=guard, stops=stops, passes=passes)
    if scope:
        statement = statement._replace(everywhere=arguments.choice("scope", scope, SCOPES) == "global")
    if memory.place.is_named and memory.project == "global":  # Agents take it for the name of that scope.
        statement = statement._replace(everywhere=True)
        memory = Memory(memory.store, projects.at(memory.store.root, memory.cwd), memory.cwd)
    if supersedes:
        statement = statement._replace(replaces=[rulebook.find(memory, supersedes).id])
    outcome = authority.settle(memory, confirms, statement) if confirms else authority.add(memory, statement)
    row = describe(memory, outcome, replay=outcome.change in ("created", "confirmed", "settled"))
    is_unfiled = not memory.place.found and outcome.rule.project == memory.project
    return replace(row, notes=[*row.notes, _NO_PROJECT]) if is_unfiled else row


def retract_rule(memory: Memory, rule_id: str, reason: str) -> Correction:
    return describe(memory, authority.retract(memory, rule_id, reason))
