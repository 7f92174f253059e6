"""The rules in `doctor`: those that do not do what their owner would think."""

from collections.abc import Iterator

from agent_recall_core.memory import Store
from agent_recall_core.records import Problem
from agent_recall_core.store import layout
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.operations import unsettled


def inert_rules(store: Store) -> Iterator[Problem]:
    for rule in rulebook.load_all(store):
        if rule.problem:
            yield Problem(rule.path, rule.problem)
        if rule.status == "active" and unsettled.has_old_guard(store, rule):
            yield Problem(
                rule.path,
                f"its guard, which {rule.guard_summary}, binds, but today's compiler would not make it. "
                f"Keep it with `agent-recall corrections confirm {rule.id}`, or mend it with /arrules",
            )
    for path in sorted(store.storage.scan()):
        if layout.kind_of(path) == "correction" and not layout.is_record(path):
            yield Problem(path, "it is not read as a rule, because its name does not end in .md")
