"""The rules in `forget`."""

from agent_recall_core.forgetting.plan import ForgetPlan, was_superseded_by
from agent_recall_core.index.passages import kind_of
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_rules.ledger import clashes, instruction_files, rulefile


def is_same_rule(old: Record, successor: Record, ids: set[str]) -> bool:
    """Whether a rule was folded into one that goes, as opposed to replaced by it."""
    if not (was_superseded_by(old, ids) and kind_of(old) == "correction"):
        return False
    rule = rulefile.parse(successor)
    return bool(clashes.related([rulefile.parse(old)], rule.text, rule.guard, "same"))


def renew_synced_files(store: Store, plan: ForgetPlan) -> None:
    if any(kind_of(record) == "correction" for record in plan.touched()):
        instruction_files.refresh(store)
