"""Making, listing and changing rules."""

import math
import shutil
from typing import Annotated

import typer

from agent_recall_cli.commands import rule_files, rule_oversight, rule_review, rule_trials, team
from agent_recall_cli.commands.options import (
    AllProjects,
    Guard,
    Id,
    Ids,
    Passes,
    Severity,
    Stops,
    Text,
    Wording,
)
from agent_recall_cli.invocation import FREE_TEXT, Invocation, invocation, printable, text_or_stdin
from agent_recall_core import api
from agent_recall_rules import api as rules_api

commands = typer.Typer()
group = typer.Typer(invoke_without_command=True)
group.add_typer(rule_trials.commands)
group.add_typer(rule_files.commands)
group.add_typer(team.group_commands)
group.add_typer(rule_review.commands)
group.add_typer(rule_oversight.group_commands)
commands.add_typer(group, name="corrections", rich_help_panel="Corrections")


@commands.command(rich_help_panel="Corrections", context_settings=FREE_TEXT)
def correct(
    context: typer.Context,
    text: Text = "",
    everywhere: Annotated[bool, typer.Option("--global", help="For every project.")] = False,
    guard: Guard = None,
    stops: Stops = None,
    passes: Passes = None,
    severity: Severity = None,
    correction: Annotated[str, typer.Option(help="The text, as an option.")] = "",
    goal: Annotated[str, typer.Option(help="What the agent was doing, kept as evidence.")] = "",
    delta: Annotated[str, typer.Option(help="What it got wrong, kept as evidence.")] = "",
) -> None:
    """Make a rule. A plain one, such as "never use npm", gets its guard by itself."""
    call, rule = invocation(context), text_or_stdin(text or correction)
    evidence = "; ".join(filter(None, [goal, delta]))
    call.show(
        rules_api.correct(
            call.memory,
            rule,
            everywhere=everywhere,
            guard=guard,
            stops=stops,
            passes=passes,
            severity=severity,
            evidence=evidence,
        )
    )


@group.callback()
def _list_by_default(context: typer.Context) -> None:
    """List, review, test and share rules."""
    if context.invoked_subcommand is None:
        list_(context)


@group.command("list")
def list_(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(help="Only the rules with these words.")] = None,
    status: Annotated[
        str | None, typer.Option(help="active, candidate, muted, retracted or superseded.")
    ] = None,
    scope: Annotated[str | None, typer.Option(help="project, global or team.")] = None,
    ended_too: Annotated[
        bool, typer.Option("--all", help="Also retracted, superseded and expired ones.")
    ] = False,
    all_projects: AllProjects = False,
) -> None:
    """List rules and candidates, one a line. `corrections show` has the rest, and `stats` the counts."""
    call = invocation(context)
    listed = rules_api.corrections_list(
        call.memory, text, status=status, scope=scope, all=ended_too, all_projects=all_projects
    )
    if call.as_json:
        call.show(listed)
        return
    if listed.corrections:
        _show_lines(call, listed.corrections, all_projects=all_projects)
    else:
        typer.echo("No rule matches." if text or status or scope else listed.card())
    if rules_api.untrusted_count(call.memory):
        typer.echo(
            "Team rules wait for your trust, and are not listed: agent-recall corrections trust", err=True
        )


@group.command()
def show(context: typer.Context, rule_id: Id) -> None:
    """Show a rule with its evidence and history."""
    call = invocation(context)
    call.show(rules_api.corrections_show(call.memory, rule_id))


@group.command()
def confirm(
    context: typer.Context,
    rule_ids: Ids,
    rule: Wording = None,
    guard: Guard = None,
    stops: Stops = None,
    passes: Passes = None,
) -> None:
    """Make candidates active, or bring back rules that have ended."""
    call = invocation(context)
    if len(rule_ids) == 1:
        call.show(
            rules_api.corrections_confirm(
                call.memory, rule_ids[0], rule=rule, guard=guard, stops=stops, passes=passes
            )
        )
    elif rule or guard or stops or passes:
        raise api.InputError("New words, a guard and examples are for one rule. Give one id.")
    else:
        _show_each(call, rules_api.corrections_confirm_many(call.memory, rule_ids))


@group.command()
def retract(
    context: typer.Context,
    rule_ids: Ids,
    reason: Annotated[str | None, typer.Option(help="Kept in its history.")] = None,
) -> None:
    """End rules, and keep their history."""
    call = invocation(context)
    _show_each(call, rules_api.corrections_retract_many(call.memory, rule_ids, reason))


@group.command()
def edit(
    context: typer.Context,
    rule_id: Id,
    rule: Wording = None,
    guard: Guard = None,
    stops: Stops = None,
    passes: Passes = None,
    action: Annotated[
        str | None, typer.Option(help="What its guard does: deny, ask, warn or remind.")
    ] = None,
    pin: Annotated[bool | None, typer.Option("--pin/--unpin", help="Put it first in every briefing.")] = None,
    severity: Severity = None,
    failure_class: Annotated[str | None, typer.Option("--class", help="Its class of failure.")] = None,
) -> None:
    """Change a rule. `--guard none` removes its guard, and `--stops none` or `--passes none` its examples."""
    call = invocation(context)
    if pin is None and not any([rule, guard, stops, passes, action, severity, failure_class]):
        context.fail("Say what to change, as with --rule, --guard or --action.")
    call.show(
        rules_api.corrections_edit(
            call.memory,
            rule_id,
            rule=rule,
            guard=guard,
            stops=stops,
            passes=passes,
            action=action,
            pinned=pin,
            severity=severity,
            failure_class=failure_class,
        )
    )


@group.command()
def promote(context: typer.Context, rule_id: Id) -> None:
    """Make a project's rule global."""
    call = invocation(context)
    call.show(rules_api.corrections_promote(call.memory, rule_id))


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
