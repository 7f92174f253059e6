"""Reads the rule editor's form. The preview and the save both start here, so that they agree."""

from collections.abc import Mapping
from typing import Any

from agent_recall_core import api
from agent_recall_dashboard.filters import checks_of, examples_of
from agent_recall_rules import api as rules_api

Form = Mapping[str, str]

_FIELDS = ("rule", "guard", "action", "stops", "passes")
_AUTOMATIC = "automatic"


def draft(memory: api.Memory, old: rules_api.Correction, form: Form) -> rules_api.Draft:
    action = form.get("action", _AUTOMATIC)
    return rules_api.draft_edit(
        memory,
        old.id,
        rule=_words(old, form),
        guard=_guard(old, form),
        action=None if action == _AUTOMATIC else action,
        stops=_lines(form, "stops", old.stops),
        passes=_lines(form, "passes", old.passes),
        call=_call(form),
    )


def save(memory: api.Memory, old: rules_api.Correction, form: Form) -> rules_api.Correction:
    stops, passes = _lines(form, "stops", old.stops), _lines(form, "passes", old.passes)
    return rules_api.corrections_edit(
        memory,
        old.id,
        rule=_words(old, form),
        guard=_guard(old, form),
        action=draft(memory, old, {**form, "call": ""}).action,
        stops=None if stops == _lines({}, "stops", old.stops) else ["none", *stops],
        passes=None if passes == _lines({}, "passes", old.passes) else ["none", *passes],
    )


def typed_in(form: Form) -> Form:
    """The fields that were changed. After a refusal, the others show the rule as it is by then."""
    return {name: form[name] for name in _FIELDS if name in form and form[name] != form.get(f"shown_{name}")}


def _words(old: rules_api.Correction, form: Form) -> str | None:
    words = form.get("rule", "").strip()
    if not words:
        raise api.InputError("A rule needs words. To end it, retract it.")
    return None if words == old.rule else words


def _guard(old: rules_api.Correction, form: Form) -> str | None:
    """One that was left alone is not passed on, so that a guard which came from the words follows them."""
    guard = form.get("guard", "").strip()
    return None if guard == checks_of(old.guard) else guard or "none"


def _lines(form: Form, name: str, stored: list[Any]) -> list[str]:
    return [line.strip() for line in form.get(name, examples_of(stored)).split("\n") if line.strip()]


def _call(form: Form) -> str | dict[str, str] | None:
    typed = form.get("call", "").strip()
    if not typed:
        return None
    if form.get("call_kind") == "file":
        return {"path": typed, "text": form.get("call_text", "")}
    return {"reply": typed} if form.get("call_kind") == "reply" else typed
