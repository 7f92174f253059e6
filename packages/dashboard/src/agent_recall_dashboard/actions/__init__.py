"""What the buttons do. Each runs operations of the rules' API, and returns a receipt for them."""

from collections.abc import Callable

from agent_recall_dashboard.actions import rules, stops, team
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.receipts import Receipt
from agent_recall_dashboard.view import View

ACTIONS: dict[str, Callable[[View, Form], Receipt]] = {
    "confirm": rules.confirm,
    "retract": rules.retract,
    "edit": rules.edit,
    "decide": rules.decide,
    "mark": stops.mark,
    "trust": team.trust,
    "share": team.share,
    "mute": team.mute,
    "undo": lambda view, form: view.receipts.undo(form.get("receipt", "")),
}
