"""Changes to the user's own rules. Each is one entry in the change log, and so one step to undo."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial

from agent_recall_core import api
from agent_recall_dashboard import editor
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.receipts import NOTHING, Line, Receipt, line_of
from agent_recall_dashboard.view import View
from agent_recall_rules import api as rules_api

_CHOSEN = "chosen:"
# The page has a replay of its own. This one would run under the write lock, for which hooks wait.
_confirm = partial(rules_api.corrections_confirm_many, replay=False)
_retract = partial(rules_api.corrections_retract_many, reason="in the War Room")


def confirm(view: View, form: Form) -> Receipt:
    return _change(view, _shown(form), _confirm)


def retract(view: View, form: Form) -> Receipt:
    return _change(view, _shown(form), _retract)


def decide(view: View, form: Form) -> Receipt:
    """On all the candidates that are ticked."""
    chosen = {name.removeprefix(_CHOSEN): value for name, value in form.items() if name.startswith(_CHOSEN)}
    if not chosen:
        raise api.InputError("Tick at least one candidate.")
    if form.get("decision") == "confirm":
        return _change(view, chosen, _confirm)
    if form.get("decision") == "retract":
        return _change(view, chosen, _retract)
    raise api.InputError("The decision must be confirm or retract.")


def edit(view: View, form: Form) -> Receipt:
    old = rules_api.corrections_show(view.memory, form.get("id", ""))
    more = []

    def save(memory: api.Memory, ids: Sequence[str]) -> rules_api.Corrections:
        new = editor.save(memory, rules_api.corrections_show(memory, old.id), form)
        if (new.stops, new.passes) != (old.stops, old.passes):
            detail = f"{len(new.stops)} to stop and {len(new.passes)} to pass."
            more.append(Line("Examples saved", detail=detail))
        if new.guard != old.guard and new.guard_summary == old.guard_summary:
            more.append(Line("Guard saved", new.rule, rule_id=new.id))
        return _confirm(memory, ids) if form.get("confirm") else rules_api.Corrections([new])

    return _change(view, _shown(form), save, more)


def _shown(form: Form) -> dict[str, str | None]:
    return {form.get("id", ""): form.get("version")}


def _change(
    view: View,
    versions: Mapping[str, str | None],
    operation: Callable[[api.Memory, Sequence[str]], rules_api.Corrections],
    more: Sequence[Line] = (),
) -> Receipt:
    """Run an operation on rules, if each is still as the page showed it. It may add to `more`."""
    rules = [rules_api.corrections_show(view.memory, rule_id) for rule_id in versions]
    memory = view.home_of(rules[0])
    shared = [rule for rule in rules if rules_api.corrections_show(memory, rule.id).scope == "team"]
    with (
        rules_api.recording(memory) as change,
        rules_api.watching_rules(memory) as effects,
        ExitStack() as unchanged,
    ):
        for rule_id, version in versions.items():
            unchanged.enter_context(rules_api.editing_rule(memory, rule_id, version))
        results = operation(memory, list(versions)).corrections
    effects.sort(key=lambda effect: effect.after.id not in versions)
    lines = [*map(line_of, effects), *more]
    if not lines:
        return NOTHING
    for other in dict.fromkeys(words for result in results for words in result.may_clash_with):
        lines.append(Line("May clash with", other, "Both hold."))
    for rule in shared:
        lines.append(
            Line("Still in the repository", rule.rule, "The team's copy is as it was, and binds you.")
        )
    return Receipt(lines, partial(_undo, memory, change.id))


def _undo(memory: api.Memory, change_id: str) -> Receipt:
    with rules_api.watching_rules(memory) as effects:
        rules_api.undo(memory, change_id=change_id)
    return Receipt([line_of(effect) for effect in effects])
