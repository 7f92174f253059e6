"""What the buttons do. Each is one of core's operations, and returns the address to go on to."""

from collections.abc import Callable, Mapping

from agent_recall_core import api
from agent_recall_dashboard.filters import as_json
from agent_recall_dashboard.visit import Visit

Form = Mapping[str, str]


def confirm(visit: Visit, form: Form) -> str:
    return _onward(visit, form, "confirmed", api.corrections_confirm(visit.memory, form.get("id", "")))


def retract(visit: Visit, form: Form) -> str:
    rule = api.corrections_retract(visit.memory, form.get("id", ""), "in the War Room")
    return _onward(visit, form, "retracted", rule)


def edit(visit: Visit, form: Form) -> str:
    """Only what was changed is passed on, so that a guard which came from the old words follows the new."""
    old = api.corrections_show(visit.memory, form.get("id", ""))
    words, guard, action = (form.get(name, "").strip() for name in ("rule", "guard", "action"))
    if not words:
        raise api.InputError("A rule needs words. To end it, retract it.")
    rule = api.corrections_edit(
        visit.memory,
        old.id,
        rule=None if words == old.rule else words,
        guard=None if guard == as_json(old.guard) else guard or "none",
        action=action if guard and action != (old.guard or {}).get("action", "deny") else None,
    )
    if form.get("confirm"):
        return _onward(visit, form, "confirmed", api.corrections_confirm(visit.memory, rule.id))
    return _onward(visit, form, "saved", rule)


def forget(visit: Visit, form: Form) -> str:
    api.forget(visit.memory, form.get("id", ""))
    return visit.url("memories", done="forgotten")


def _onward(visit: Visit, form: Form, done: str, rule: api.Correction) -> str:
    page = "review" if form.get("from") == "review" else "rule"
    return visit.url(page, id=rule.id, done=done, replaced=len(rule.replaced))


ACTIONS: dict[str, Callable[[Visit, Form], str]] = {
    action.__name__: action for action in (confirm, retract, edit, forget)
}
