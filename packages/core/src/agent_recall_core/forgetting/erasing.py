"""Carries out a plan to forget. The caller holds the lock."""

from agent_recall_core.forgetting import leftovers
from agent_recall_core.forgetting.planning import holds_again, successor_of, without_links
from agent_recall_core.index.passages import memories
from agent_recall_core.layer import layers_of, shortening
from agent_recall_core.layer.forget_plan import ForgetPlan
from agent_recall_core.memory import Store
from agent_recall_core.records import Event, Record
from agent_recall_core.store import layout


def carry_out(store: Store, plan: ForgetPlan) -> None:
    """The memory itself goes last: after a crash in between, its id still leads to what is left."""
    gone = plan.paths
    for layer in layers_of(store):
        layer.before_forget(store, plan)
    leftovers.drop_log_lines(store.root, {*plan.ids, *gone}, plan.lines())
    renames = _save_edits(store, plan)
    for record in store.read_all(each.path for each in plan.unlinked):
        store.save(without_links(store, record, gone))
    for old in store.read_all(each.path for each in plan.superseded):
        _release(store, old, plan)
    if renames:
        _rename(store, renames)
    for record, memory_id in reversed(plan.gone()):
        _erase(store, plan, record, memory_id)
    for layer in layers_of(store):
        layer.after_forget(store, plan)
    store.index.refresh(force=True)  # A storage may have taken the text out of other records too.
    store.index.purge()
    leftovers.sweep(store.root, [record.path for record in plan.touched()])


def _save_edits(store: Store, plan: ForgetPlan) -> dict[str, str]:
    """Returns the new path of each file whose name holds the words."""
    renames = {}
    for path, edited in plan.edited.items():
        old = store.storage.read(path)
        store.save(edited)
        if old and (wanted := shortening.path_for(old, edited)) != path:
            renames[path] = store.free_path(wanted)
    return renames


def _rename(store: Store, renames: dict[str, str]) -> None:
    for layer in layers_of(store):
        layer.before_rename(store, renames)
    for old, new in renames.items():
        if record := store.storage.read(old):
            store.save_as(record, new)
            store.delete(old)


def _release(store: Store, old: Record, plan: ForgetPlan) -> None:
    if successor := successor_of(old, plan):
        store.save(old.with_meta(superseded_by=successor))
    elif holds_again(old, plan):
        kept = {name: value for name, value in old.meta.items() if name not in ("status", "superseded_by")}
        store.save(old._replace(meta=kept))


def _erase(store: Store, plan: ForgetPlan, record: Record, memory_id: str) -> None:
    if record.path in plan.paths:
        store.delete(record.path)
    else:
        record = store.storage.read(record.path) or record  # A rename may have changed its links.
        gone = {line for other, section in memories(record) if other == memory_id for line in section.lines}
        kept = [line for number, line in enumerate(record.body.split("\n")) if number not in gone]
        store.save(record._replace(body=plan.cut_from_rest.cut_from("\n".join(kept)).strip("\n")))
    project = layout.project_of(record.path)
    store.log([Event.of("forgotten", memory_id, project)])
