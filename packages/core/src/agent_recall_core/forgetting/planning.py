"""Works out what forgetting a memory takes with it. It reads every record, and writes none."""

from agent_recall_core.index.passages import kind_of, memories
from agent_recall_core.layer import layers_of
from agent_recall_core.layer.forget_plan import ForgetPlan, is_same_text, statements, was_superseded_by
from agent_recall_core.memory import Store
from agent_recall_core.records import Record
from agent_recall_core.text.quotes import Phrases


def make_plan(store: Store, record: Record, memory_id: str) -> ForgetPlan:
    others = [other for other in store.records() if other.path != record.path]
    plan = ForgetPlan(record, memory_id, others)
    plan.add_copies(is_same_text)
    for layer in layers_of(store):
        layer.plan_forget(store, plan)
    paths, ids = plan.paths, plan.ids
    for other in plan.staying():
        if other.problem:
            continue
        if without_links(store, other, paths) != other:
            plan.unlinked.append(other)
        if kind_of(other) != "correction" and was_superseded_by(other, ids):
            plan.superseded.append(other)
    plan.also_in = _holding_the_words(plan, plan.staying())
    return plan


def without_links(store: Store, record: Record, gone: set[str]) -> Record:
    for layer in layers_of(store):
        record = layer.without_links(store, record, gone)
    return record


def _holding_the_words(found: ForgetPlan, staying: list[Record]) -> list[str]:
    stated = Phrases(text for record, each in found.gone() for text in statements(record, each))
    paths, holders = found.paths, set()
    for stored in [found.record, *staying]:
        record = found.edited.get(stored.path, stored)
        if record.path not in paths and kind_of(record) != "rollup" and stated.occur_in(record.body):
            holders |= {each for each, section in memories(record) if stated.occur_in(section.text)}
    return sorted(holders - found.ids)


def successor_of(old: Record, plan: ForgetPlan) -> str:
    """What a forgotten memory replaced passes to that one's own successor, if it has one that stays."""
    successors = {memory_id: record.field("superseded_by") for record, memory_id in plan.gone()}
    successor = old.field("superseded_by")
    while successor in plan.ids and successor in successors:
        successor = successors.pop(successor)
    return "" if successor in plan.ids else successor


def holds_again(old: Record, plan: ForgetPlan) -> bool:
    """A past session's next step or blocker stays past."""
    return not successor_of(old, plan) and (kind_of(old) == "decision" or not old.field("source"))
