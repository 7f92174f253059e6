"""`corrections`: listing rules, changing them and trying them out."""

from __future__ import annotations

import math
import shutil
from pathlib import Path
from typing import Any

import typer

from agent_recall_cli.commands.options import (
    ALL_PROJECTS,
    GUARD,
    ID,
    IDS,
    PASSES,
    SEVERITY,
    STOPS,
    json_option,
)
from agent_recall_cli.declarations import Argument, Commands, Option, Text
from agent_recall_cli.invocation import Invocation, printable
from agent_recall_core import api
from agent_recall_rules import api as rules_api

WORDING = Option("The rule in other words.", metavar="TEXT")
_RULE_TO_TRY = "A rule's id, or the words of one to try. Default: every active rule."

commands = Commands("Corrections")


@commands.define("corrections")
def corrections(call: Invocation) -> None:
    """List, review, test and share rules."""
    list_(call)


@commands.define(
    "corrections list",
    "corrections_list",
    text=Argument("Only the rules with these words."),
    status="active, candidate, muted, retracted or superseded.",
    scope="project, global or team.",
    all="Also retracted, superseded and expired ones.",
    all_projects=ALL_PROJECTS,
)
def list_(call: Invocation, all: bool = False, all_projects: bool = False, **filters: Any) -> None:
    """List rules and candidates, one a line. `corrections show` has the rest, and `stats` the counts."""
    listed = rules_api.corrections_list(call.memory, all=all, all_projects=all_projects, **filters)
    if call.as_json:
        call.show(listed)
        return
    if listed.corrections:
        _show_lines(call, listed.corrections, all_projects=all_projects)
    else:
        typer.echo("No rule matches." if any(filters.values()) else listed.card())
    if rules_api.untrusted_count(call.memory):
        typer.echo(
            "Team rules wait for your trust, and are not listed: agent-recall corrections trust", err=True
        )


commands.add("corrections show", "corrections_show", "Show a rule with its evidence and history.", id=ID)


@commands.define(
    "corrections confirm",
    "corrections_confirm",
    ids=IDS,
    rule=WORDING,
    guard=GUARD,
    stops=STOPS,
    passes=PASSES,
)
def confirm(call: Invocation, ids: list[str], **changes: Any) -> None:
    """Make candidates active, or bring back rules that have ended."""
    if len(ids) == 1:
        call.show(rules_api.corrections_confirm(call.memory, ids[0], **changes))
    elif any(changes.values()):
        raise api.InputError("New words, a guard and examples are for one rule. Give one id.")
    else:
        _show_each(call, rules_api.corrections_confirm_many(call.memory, ids))


@commands.define("corrections retract", ids=IDS, reason="Kept in its history.")
def retract(call: Invocation, ids: list[str], reason: str | None = None) -> None:
    """End rules, and keep their history."""
    _show_each(call, rules_api.corrections_retract_many(call.memory, ids, reason))


@commands.define(
    "corrections edit",
    "corrections_edit",
    id=ID,
    rule=WORDING,
    guard=GUARD,
    stops=STOPS,
    passes=PASSES,
    action="What its guard does: deny, ask, warn or remind.",
    pinned=Option("Put it first in every briefing.", "--pin/--unpin"),
    severity=SEVERITY,
    failure_class=Option("Its class of failure.", "--class"),
)
def edit(call: Invocation, id: str, **changes: Any) -> api.Result:
    """Change a rule. `--guard none` removes its guard, and `--stops none` or `--passes none` its examples."""
    if "pinned" not in changes and not any(changes.values()):
        call.context.fail("Say what to change, as with --rule, --guard or --action.")
    return rules_api.corrections_edit(call.memory, id, **changes)


commands.add("corrections promote", "corrections_promote", "Make a project's rule global.", id=ID)
commands.add(
    "corrections test",
    "check_action",
    "Show what the rules do to one call. Nothing is run or counted.",
    action_description=Text(
        "A shell command, or the file for --tool Edit, Write or Read.", metavar="COMMAND"
    ),
    rule=_RULE_TO_TRY,
    tool_name=Option("The tool that is called.", "--tool"),
    tool_input=json_option("The tool's arguments.", "--input"),
)
commands.add(
    "corrections replay",
    "corrections_replay",
    "Show which calls in past transcripts the rules would have stopped.",
    rule=Argument(_RULE_TO_TRY),
    transcripts=Option(
        "A file or folder. Default: this project's sessions.", "--transcript", type=list[Path]
    ),
    limit="The most calls to show.",
)


def _show_each(call: Invocation, changed: rules_api.Corrections) -> None:
    if call.as_json and len(changed.corrections) > 1:
        call.show(changed)
        return
    for row in changed.corrections:
        call.show(row)


def _show_lines(call: Invocation, rows: list[rules_api.Correction], *, all_projects: bool) -> None:
    """A line for each rule, cut to the width of a terminal and whole in a pipe."""
    from rich.cells import cell_len, set_cell_size

    table = [("ID", "STATUS", "SCOPE", "GUARD", "RULE")]
    for row in rows:
        status = "expired" if row.expired else row.status
        scope = row.project if all_projects and row.scope == "project" else row.scope
        guard = "broken" if row.problem else row.guard.get("action", "deny") if row.guard else "-"
        table.append((row.id, status, scope, guard, " ".join(row.rule.split())))
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    room = shutil.get_terminal_size().columns if call.stdout.isatty() else math.inf
    for *facts, rule in table:
        line = printable("  ".join([*map(set_cell_size, facts, widths), rule]))
        if cell_len(line) > room:
            line = set_cell_size(line, int(room) - 1) + "…"
        print(line, file=call.stdout)
