"""What becomes of the memories that a forgotten one had superseded. Rules have their own way."""

from functools import partial

from agent_recall_core.api import ForgetPlan, Record, Store
from agent_recall_core.index.passages import kind_of, was_superseded_by
from agent_recall_core.text import wikilinks
from agent_recall_rules.language.quotes import words_of


def is_same_text(old: Record, successor: Record, ids: set[str]) -> bool:
    """As opposed to a memory that said something else, and which holds again when its successor goes."""
    if not was_superseded_by(old, ids) or kind_of(old) == "correction":
        return False
    return words_of(wikilinks.as_typed(old.body)) == words_of(wikilinks.as_typed(successor.body))


def add_to(store: Store, plan: ForgetPlan) -> None:
    ids = plan.ids
    for old in plan.staying():
        if not old.problem and kind_of(old) != "correction" and was_superseded_by(old, ids):
            plan.steps.append(partial(_release, store, old.path, plan))
            if _holds_again(old, plan):
                plan.restored.append(old)


def _release(store: Store, path: str, plan: ForgetPlan) -> None:
    old = store.storage.read(path)  # As it is after the edits.
    if old is None:
        return
    if successor := _successor_of(old, plan):
        store.save(old.with_meta(superseded_by=successor))
    elif _holds_again(old, plan):
        kept = {name: value for name, value in old.meta.items() if name not in ("status", "superseded_by")}
        store.save(old._replace(meta=kept))


def _successor_of(old: Record, plan: ForgetPlan) -> str:
    """What a forgotten memory replaced passes to that one's own successor, if it has one that stays."""
    successors = {memory_id: record.field("superseded_by") for record, memory_id in plan.gone()}
    successor = old.field("superseded_by")
    while successor in plan.ids and successor in successors:
        successor = successors.pop(successor)
    return "" if successor in plan.ids else successor


def _holds_again(old: Record, plan: ForgetPlan) -> bool:
    """A past session's next step or blocker stays past."""
    return not _successor_of(old, plan) and (kind_of(old) == "decision" or not old.field("source"))
