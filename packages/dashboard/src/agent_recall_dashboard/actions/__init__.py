"""What the buttons do. Each runs operations of the rules' API, and returns a receipt for them."""

from collections.abc import Callable

from agent_recall_dashboard.actions import rules, stops, team
from agent_recall_dashboard.editor import Form
from agent_recall_dashboard.receipts import Receipt
from agent_recall_dashboard.visit import Visit

ACTIONS: dict[str, Callable[[Visit, Form], Receipt]] = {
    action.__name__: action
    for action in (
        rules.confirm,
        rules.retract,
        rules.edit,
        rules.decide,
        stops.mark,
        team.trust,
        team.share,
        team.mute,
    )
}
