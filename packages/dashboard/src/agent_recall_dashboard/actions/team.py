"""Trusting, sharing and muting the rules in a repository."""

from collections.abc import Callable, Mapping
from functools import partial

from agent_recall_core import api
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.filters import tilde
from agent_recall_dashboard.receipts import NOTHING, Line, Receipt, guard_in_words
from agent_recall_dashboard.view import View
from agent_recall_rules import api as rules_api

_Versions = Mapping[tuple[str, str, str], rules_api.Correction]
"""The team's rules by their file, words and guard."""


def trust(view: View, form: Form) -> Receipt:
    if form.get("off"):
        line = Line("Trust withdrawn", detail="This repository's rules wait until you trust them again.")
        return _change(view.memory, partial(rules_api.corrections_trust, off=True), line)
    line = Line("Trusted", detail="Later changes on the default branch will bind too.")
    operation = partial(rules_api.corrections_trust, yes=True, version=form.get("version", ""))
    return _change(view.memory, operation, line)


def mute(view: View, form: Form) -> Receipt:
    operation = partial(rules_api.corrections_mute, ids=[form.get("id", "")], off=bool(form.get("off")))
    return _change(view.memory, operation)


def share(view: View, form: Form) -> Receipt:
    rule = rules_api.corrections_show(view.memory, form.get("id", ""))
    memory = view.home_of(rule)
    with rules_api.recording(memory) as change, rules_api.editing_rule(memory, rule.id, form.get("version")):
        [path] = rules_api.corrections_share(memory, [rule.id]).paths
    line = Line("Shared", rule.rule, "Its words, guard and examples go to the team once you commit them.")
    return _receipt(memory, change, [line, Line("Wrote", tilde(path))])


def _change(memory: api.Memory, operation: Callable[[api.Memory], object], *lines: Line) -> Receipt:
    before = _team_rules(memory)
    with rules_api.recording(memory) as change:
        operation(memory)
    return _receipt(memory, change, [*lines, *_news(before, _team_rules(memory))])


def _receipt(memory: api.Memory, change: rules_api.Change, lines: list[Line]) -> Receipt:
    def undo() -> Receipt:
        before = _team_rules(memory)
        notes = rules_api.undo(memory, change_id=change.id).notes
        return Receipt(
            [*(Line("Taken back", detail=note) for note in notes), *_news(before, _team_rules(memory))]
        )

    return Receipt(lines, undo) if change.edits else NOTHING


def _team_rules(memory: api.Memory) -> _Versions:
    listed = rules_api.corrections_list(memory, scope="team").corrections
    return {(rule.path, rule.rule, rule.guard_summary): rule for rule in listed if rule.in_repository}


def _news(before: _Versions, after: _Versions) -> list[Line]:
    lines = [Line("No longer binds you", rule.rule) for key, rule in before.items() if key not in after]
    for key, rule in after.items():
        if key in before and before[key].status == rule.status:
            continue
        if rule.status == "muted":
            lines.append(Line("Muted", rule.rule, "It is off for you alone."))
        elif rule.status == "active":
            lines.append(Line("Now binds you", rule.rule, guard_in_words(rule.guard_summary)))
    return lines
