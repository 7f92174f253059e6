"""Keeps an edit of a rule from overwriting a change that was made after the editor read it."""

from collections.abc import Iterator
from contextlib import contextmanager

from agent_recall_core.memory import Memory
from agent_recall_core.store import content_hash
from agent_recall_rules.ledger import rulebook, writer


def rule_version(memory: Memory, id: str) -> str:
    """Read it before the rule that you show, so that a change in between counts as one."""
    record = writer.read(memory.store, rulebook.find(memory, id))
    return content_hash.of([record.body, record.meta])


@contextmanager
def editing_rule(memory: Memory, id: str, version: str | None, typed: str = "") -> Iterator[None]:
    """Hold the write lock, if the rule is still at `version`. If not, the ConflictError quotes both texts."""
    with memory.store.storage.lock():
        rule = rulebook.find(memory, id)
        record = writer.read(memory.store, rule)
        content_hash.require(version, [record.body, record.meta], name="rule", now=rule.text, yours=typed)
        yield
