"""`corrections review`: the user decides on each rule that has not had their yes."""

import typer

from agent_recall_cli.commands.options import AllProjects
from agent_recall_cli.invocation import Invocation, invocation, printable
from agent_recall_rules import api as rules_api

commands = typer.Typer()


@commands.command()
def review(context: typer.Context, all_projects: AllProjects = False) -> None:
    """Walk through the candidates, and the rules that became active without a yes and would not today.

    With --json it only lists them.
    """
    call = invocation(context)
    listed = rules_api.corrections_list(call.memory, all_projects=all_projects).corrections[::-1]
    unsettled = rules_api.corrections_unsettled(call.memory, all_projects=all_projects).rules
    unconfirmed = {rule.id for rule in unsettled if rule.reason == "unconfirmed"}
    waiting = [row for row in listed if row.status == "candidate"]
    waiting += [row for row in listed if row.id in unconfirmed]
    if call.as_json:
        call.show(rules_api.Corrections(waiting))
        return
    for number, row in enumerate(waiting, 1):
        kind = "Unconfirmed rule" if row.id in unconfirmed else "Candidate"
        typer.echo(f"\n{kind} {number} of {len(waiting)}")
        if not _decide(call, row.id):
            return
    typer.echo("No more candidates." if waiting else "No candidates to review.")


def _decide(call: Invocation, rule_id: str) -> bool:
    """Ask about one rule. False to stop the review."""
    version = rules_api.rule_version(call.memory, rule_id)
    call.show(rules_api.corrections_show(call.memory, rule_id))
    answer = ""
    while answer not in tuple("cegrsqyn"):
        answer = typer.prompt("[c]onfirm, [e]dit, [g]lobal, [r]etract, [s]kip or [q]uit", "s").lower()[:1]
    if answer in "sq":
        return answer == "s"
    words = typer.prompt("The rule in one line") if answer == "e" else ""
    with rules_api.editing_rule(call.memory, rule_id, version, words):
        if answer in "cy":
            call.show(rules_api.corrections_confirm(call.memory, rule_id))
        elif answer == "e":
            call.show(rules_api.corrections_confirm(call.memory, rule_id, rule=words))
        elif answer == "g":
            call.show(rules_api.corrections_promote(call.memory, rule_id))
        else:
            restored = rules_api.corrections_retract(call.memory, rule_id, "turned down in review").restored
            typer.echo("\n".join(["Retracted.", *(f"Holds again: {printable(text)}" for text in restored)]))
    return True
