"""What the buttons do. Each is one of core's operations, and returns the address to go on to."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress

from agent_recall_core import api
from agent_recall_dashboard.filters import action_of, checks_of
from agent_recall_dashboard.visit import Visit
from agent_recall_rules import api as rules_api

Form = Mapping[str, str]


def confirm(visit: Visit, form: Form) -> str:
    with rules_api.editing_rule(visit.memory, form.get("id", ""), form.get("version")):
        return _onward(visit, form, "confirmed", rules_api.corrections_confirm(visit.memory, form["id"]))


def retract(visit: Visit, form: Form) -> str:
    with rules_api.editing_rule(visit.memory, form.get("id", ""), form.get("version")):
        rule = rules_api.corrections_retract(visit.memory, form["id"], "in the War Room")
    return _onward(visit, form, "retracted", rule)


def edit(visit: Visit, form: Form) -> str:
    words, guard = form.get("rule", "").strip(), form.get("guard", "").strip()
    with rules_api.editing_rule(visit.memory, form.get("id", ""), form.get("version"), words):
        if not words:
            raise api.InputError("A rule needs words. To end it, retract it.")
        old = rules_api.corrections_show(visit.memory, form["id"])
        action = _chosen_action(form, guard, old)
        # A guard that was left alone is not passed on, so that one which came from the words follows them.
        rule = rules_api.corrections_edit(
            visit.memory,
            old.id,
            rule=None if words == old.rule else words,
            guard=None if guard == checks_of(old.guard) else guard or "none",
            action=None if action == action_of(old.guard) else action,
        )
        if action and rule.guard and action_of(rule.guard) != action:  # The menu outranks the new words.
            rule = rules_api.corrections_edit(visit.memory, rule.id, action=action)
        if form.get("confirm"):
            return _onward(visit, form, "confirmed", rules_api.corrections_confirm(visit.memory, rule.id))
    return _onward(visit, form, "saved", rule)


def typed_in(form: Form) -> Form:
    """The editor's fields that were changed. After a refusal, the others show the rule as it is by then."""
    given = (name for name in ("rule", "guard", "action") if name in form)
    return {name: form[name] for name in given if form[name] != form.get(f"shown_{name}")}


def _chosen_action(form: Form, guard: str, old: rules_api.Correction) -> str | None:
    """The menu's, unless that was left alone and the guard was typed with an action of its own."""
    chosen = form.get("action") or action_of(old.guard)
    is_untouched = chosen == action_of(old.guard)
    if not guard and (old.guard or is_untouched):
        return None
    if is_untouched:
        with suppress(ValueError, RecursionError, AttributeError):
            return str(json.loads(guard).get("action", chosen))
    return chosen


def _onward(visit: Visit, form: Form, done: str, rule: rules_api.Correction) -> str:
    page = "review" if form.get("from") == "review" else "rule"
    return visit.url(page, id=rule.id, done=done, replaced=len(rule.replaced))


ACTIONS: dict[str, Callable[[Visit, Form], str]] = {
    action.__name__: action for action in (confirm, retract, edit)
}
