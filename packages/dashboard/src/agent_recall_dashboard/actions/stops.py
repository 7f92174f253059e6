"""The user's word on a stop."""

from functools import partial

from agent_recall_core import api
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.receipts import NOTHING, Line, Receipt
from agent_recall_dashboard.view import View
from agent_recall_rules import api as rules_api


def mark(view: View, form: Form) -> Receipt:
    return _mark(view.memory, form.get("stop", ""), form.get("id", ""), wrong=not form.get("off"))


def _mark(memory: api.Memory, stop: str, rule_id: str, *, wrong: bool) -> Receipt:
    if not rules_api.mark_stop(memory, stop, rule_id, wrong=wrong):
        return NOTHING
    if wrong:
        detail = "The rule is unchanged, and would stop this call again until you edit, retract or mute it."
        line = Line("Counted as a false stop", detail=detail)
    else:
        line = Line("No longer counted as a false stop")
    return Receipt([line], partial(_mark, memory, stop, rule_id, wrong=not wrong))
