"""`corrections`, continued: the rules that wait for the user's decision, and the log of stops."""

from __future__ import annotations

import re
from contextlib import ExitStack

import typer

from agent_recall_cli.commands.options import ALL_PROJECTS
from agent_recall_cli.declarations import Argument, Commands
from agent_recall_cli.invocation import Invocation, printable
from agent_recall_core.api import InputError
from agent_recall_rules import api as rules_api

commands = Commands("Corrections")

_REASON = "turned down in review"
_HINT = "Answer for one at a time, or for several by their numbers: `c 1-3 5`, `r 4`, `r rest`."


@commands.define("corrections review", all_projects=ALL_PROJECTS)
def review(call: Invocation, all_projects: bool = False) -> None:
    """Walk through the candidates, and the rules that became active without a yes and would not today.

    Your own come first. `c 1-3 5` confirms several at once, and `r rest` retracts all that are left.
    With --json it only lists them.
    """
    listed = rules_api.corrections_to_review(call.memory, all_projects=all_projects)
    if call.as_json:
        call.show(listed)
        return
    waiting = listed.corrections
    left = dict(enumerate(waiting, 1))
    versions = {row.id: rules_api.rule_version(call.memory, row.id) for row in waiting}
    if len(left) > 1:
        typer.echo("\n".join([*(_line(number, row) for number, row in left.items()), _HINT]))
    while left:
        number, row = next(iter(left.items()))
        kind = "Candidate" if row.status == "candidate" else "Unconfirmed rule"
        typer.echo(f"\n{kind} {number} of {len(waiting)}")
        versions[row.id] = rules_api.rule_version(call.memory, row.id)
        call.show(rules_api.corrections_show(call.memory, row.id))
        answer, numbers = _answer(list(left))
        if answer == "q":
            return
        chosen = [left.pop(each).id for each in numbers or [number]]
        if answer == "s":
            continue
        if numbers:
            _decide_many(call, answer, {rule_id: versions[rule_id] for rule_id in chosen})
        else:
            _decide(call, answer, row.id, versions[row.id])
        # Confirming a rule may have ended another, which must not be revived in passing.
        live = rules_api.corrections_list(call.memory, all_projects=all_projects).corrections
        live_ids = {each.id for each in live}
        left = {key: each for key, each in left.items() if each.id in live_ids}
    typer.echo("No more candidates." if waiting else "No candidates to review.")


commands.add(
    "corrections log",
    "corrections_log",
    "Show each stopped call and held turn, and what came of it.",
    id=Argument("Only this rule's."),
    limit="The most stops to show.",
)
commands.add(
    "corrections unsettled",
    "corrections_unsettled",
    "List the rules that lack a guard or need your look, and the format of a guard.",
    all_projects=ALL_PROJECTS,
)


def _line(number: int, row: rules_api.Correction) -> str:
    guard = f"\n     {row.guard_summary}" if row.guard_summary else ""
    return printable(f"{number:>3}  {' '.join(row.rule.split())}{guard}")


def _answer(left: list[int]) -> tuple[str, list[int]]:
    """A letter, and the numbers that were given after it."""
    while True:
        typed = typer.prompt("[c]onfirm, [e]dit, [g]lobal, [r]etract, [s]kip or [q]uit", "s").lower()
        word, selection = re.findall(r"(?s)\s*([a-z]*)(.*)", typed)[0]
        if word[:1] not in tuple("cegrsqyn"):
            continue
        try:
            numbers = _selected(selection, left)
        except InputError as error:
            typer.echo(printable(str(error)))
            continue
        if not numbers or word[0] in "cyrns":
            return word[0], numbers
        typer.echo("Only confirm, retract and skip take numbers.")


def _selected(selection: str, left: list[int]) -> list[int]:
    chosen = set()
    for part in re.sub(r"\s*-\s*", "-", selection).replace(",", " ").split():
        span = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if part in ("all", "rest"):
            chosen.update(left)
        elif span and (named := [n for n in left if int(span[1]) <= n <= int(span[2] or span[1])]):
            chosen.update(named)
        else:
            raise InputError(f"{part!r} names no rule that is still waiting. {_HINT}")
    return sorted(chosen)


def _decide_many(call: Invocation, answer: str, versions: dict[str, str]) -> None:
    """As one change, which `undo` takes back."""
    with ExitStack() as unchanged:
        for rule_id, version in versions.items():
            unchanged.enter_context(rules_api.editing_rule(call.memory, rule_id, version, ""))
        if answer in "cy":
            call.show(rules_api.corrections_confirm_many(call.memory, list(versions)))
        else:
            call.show(rules_api.corrections_retract_many(call.memory, list(versions), _REASON))


def _decide(call: Invocation, answer: str, rule_id: str, version: str) -> None:
    words = typer.prompt("The rule in one line") if answer == "e" else ""
    with rules_api.editing_rule(call.memory, rule_id, version, words):
        if answer in "cy":
            call.show(rules_api.corrections_confirm(call.memory, rule_id))
        elif answer == "e":
            call.show(rules_api.corrections_confirm(call.memory, rule_id, rule=words))
        elif answer == "g":
            call.show(rules_api.corrections_promote(call.memory, rule_id))
        else:
            restored = rules_api.corrections_retract(call.memory, rule_id, _REASON).restored
            typer.echo("\n".join(["Retracted.", *(f"Holds again: {printable(text)}" for text in restored)]))
