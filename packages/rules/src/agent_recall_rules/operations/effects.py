"""All that an action did to the rules, found by comparing them before and after."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agent_recall_core.memory import Memory, Store
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, overridden_ids


@dataclass(frozen=True)
class RuleState:
    id: str
    rule: str
    status: str
    guard_summary: str
    is_overridden: bool
    """Whether a project's rule takes the place of this global one there."""
    exempt_folders: list[str]
    """Where another rule makes an exception to it."""


@dataclass(frozen=True)
class Effect:
    before: RuleState
    after: RuleState


@contextmanager
def watching_rules(memory: Memory) -> Iterator[list[Effect]]:
    """Hold the write lock. When the block ends, the list has what became of the rules that existed before."""
    effects: list[Effect] = []
    with memory.store.storage.lock():
        before = _states(memory.store)
        yield effects
        for rule_id, after in _states(memory.store).items():
            if before.get(rule_id, after) != after:
                effects.append(Effect(before[rule_id], after))


def _states(store: Store) -> dict[str, RuleState]:
    rules = rulebook.load_all(store)
    overridden = overridden_ids(rules)
    exceptions = [rule for rule in rules if rule.status == "active" and rule.exempts]

    def state_of(rule: Rule) -> RuleState:
        return RuleState(
            id=rule.id,
            rule=rule.text,
            status=rule.status,
            guard_summary=rule.guard_summary,
            is_overridden=rule.id in overridden,
            exempt_folders=[folder for other in exceptions for folder in other.exempts.get(rule.id, ())],
        )

    return {rule.id: state_of(rule) for rule in rules}
