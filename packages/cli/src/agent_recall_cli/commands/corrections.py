"""Making, listing and changing rules."""

from typing import Annotated

import typer

from agent_recall_cli.commands import rule_files, rule_trials
from agent_recall_cli.commands.options import AllProjects, Guard, Id, Severity, Text, Wording
from agent_recall_cli.invocation import FREE_TEXT, Invocation, invocation, printable, text_or_stdin
from agent_recall_core import api

commands = typer.Typer()
group = typer.Typer(help="List, review, test and share rules.")
group.add_typer(rule_trials.commands)
group.add_typer(rule_files.commands)
commands.add_typer(group, name="corrections", rich_help_panel="Corrections")


@commands.command(rich_help_panel="Corrections", context_settings=FREE_TEXT)
def correct(
    context: typer.Context,
    text: Text = "",
    everywhere: Annotated[bool, typer.Option("--global", help="For every project.")] = False,
    guard: Guard = None,
    severity: Severity = None,
    correction: Annotated[str, typer.Option(help="The text, as an option.")] = "",
    goal: Annotated[str, typer.Option(help="What the agent was doing, kept as evidence.")] = "",
    delta: Annotated[str, typer.Option(help="What it got wrong, kept as evidence.")] = "",
) -> None:
    """Make an active rule, with a guard if its words give one."""
    call, rule = invocation(context), text_or_stdin(text or correction)
    evidence = "; ".join(filter(None, [goal, delta]))
    call.show(
        api.correct(
            call.memory, rule, everywhere=everywhere, guard=guard, severity=severity, evidence=evidence
        )
    )


@group.command("list")
def list_(
    context: typer.Context,
    ended_too: Annotated[
        bool, typer.Option("--all", help="Also retracted, superseded and expired ones.")
    ] = False,
    all_projects: AllProjects = False,
) -> None:
    """List rules and candidates with their guards and counts."""
    call = invocation(context)
    listed = api.corrections_list(call.memory, all=ended_too, all_projects=all_projects)
    if call.as_json or not listed.corrections:
        call.show(listed)
    else:
        _show_table(call, listed.corrections)


@group.command()
def show(context: typer.Context, rule_id: Id) -> None:
    """Show a rule with its evidence and history."""
    call = invocation(context)
    call.show(api.corrections_show(call.memory, rule_id))


@group.command()
def confirm(context: typer.Context, rule_id: Id, rule: Wording = None, guard: Guard = None) -> None:
    """Make a candidate active, or bring back a rule that has ended."""
    call = invocation(context)
    call.show(api.corrections_confirm(call.memory, rule_id, rule=rule, guard=guard))


@group.command()
def retract(
    context: typer.Context,
    rule_id: Id,
    reason: Annotated[str | None, typer.Option(help="Kept in its history.")] = None,
) -> None:
    """End a rule, and keep its history."""
    call = invocation(context)
    call.show(api.corrections_retract(call.memory, rule_id, reason))


@group.command()
def edit(
    context: typer.Context,
    rule_id: Id,
    rule: Wording = None,
    guard: Guard = None,
    action: Annotated[str | None, typer.Option(help="What its guard does: deny, ask or warn.")] = None,
    severity: Severity = None,
    failure_class: Annotated[str | None, typer.Option("--class", help="Its class of failure.")] = None,
) -> None:
    """Change a rule. `--guard none` removes its guard."""
    call = invocation(context)
    call.show(
        api.corrections_edit(
            call.memory,
            rule_id,
            rule=rule,
            guard=guard,
            action=action,
            severity=severity,
            failure_class=failure_class,
        )
    )


@group.command()
def promote(context: typer.Context, rule_id: Id) -> None:
    """Make a project's rule global."""
    call = invocation(context)
    call.show(api.corrections_promote(call.memory, rule_id))


@group.command()
def review(context: typer.Context, all_projects: AllProjects = False) -> None:
    """Walk through the candidates, and confirm, edit or retract each. With --json it only lists them."""
    call = invocation(context)
    listed = api.corrections_list(call.memory, all_projects=all_projects).corrections
    candidates = [row for row in reversed(listed) if row.status == "candidate"]
    if call.as_json:
        call.show(api.Corrections(candidates))
        return
    for number, candidate in enumerate(candidates, 1):
        typer.echo(f"\nCandidate {number} of {len(candidates)}")
        if not _decide(call, candidate.id):
            return
    typer.echo("No more candidates." if candidates else "No candidates to review.")


def _decide(call: Invocation, rule_id: str) -> bool:
    """Ask about one candidate. False to stop the review."""
    call.show(api.corrections_show(call.memory, rule_id))
    answer = ""
    while answer not in tuple("cegrsqyn"):
        answer = typer.prompt("[c]onfirm, [e]dit, [g]lobal, [r]etract, [s]kip or [q]uit", "s").lower()[:1]
    if answer in "cy":
        call.show(api.corrections_confirm(call.memory, rule_id))
    elif answer == "e":
        call.show(api.corrections_confirm(call.memory, rule_id, rule=typer.prompt("The rule in one line")))
    elif answer == "g":
        call.show(api.corrections_promote(call.memory, rule_id))
    elif answer in "rn":
        api.corrections_retract(call.memory, rule_id, "turned down in review")
        typer.echo("Retracted.")
    return answer != "q"


def _show_table(call: Invocation, rows: list[api.Correction]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text as Plain

    counts = Column("Shown / heeded /\nprevented / recurred", justify="right")
    table = Table(
        Column("Id", no_wrap=True),
        Column("Rule", overflow="fold"),
        counts,
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for row in rows:
        state = ", ".join(
            filter(None, ["expired" if row.expired else row.status, row.severity, row.project or "global"])
        )
        details = "\n".join(filter(None, [state, row.guard_summary, row.problem]))
        numbers = (row.retrieved_count, row.heeded_count, row.prevented_count, row.recurrence_count)
        rule = Plain.assemble(printable(row.rule), "\n", (printable(details), "dim"))
        table.add_row(Plain(printable(row.id)), rule, " / ".join(map(str, numbers)))
    Console(file=call.stdout).print(table)
