"""`remember`, for a rule."""

from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.operations.remember import NewMemory, Remembered
from agent_recall_rules.guards.teaching import GUARD_FORMAT
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.operations.agent_changes import remember_rule, retract_rule
from agent_recall_rules.operations.results import Correction


def remember(memory: Memory, new: NewMemory) -> Remembered | None:
    if new.retracts:
        return _of_rule(retract_rule(memory, new.retracts, new.text))
    if new.kind != "correction":
        if not _is_a_rule(memory, new.supersedes):
            return None
        if new.is_typed:
            raise InputError("A guard, examples or a rule's id belong to a correction. Leave out the type.")
    rule = remember_rule(
        memory,
        new.text,
        guard=new.guard,
        stops=new.stops,
        passes=new.passes,
        scope=new.scope,
        confirms=new.confirms,
        supersedes=new.supersedes,
    )
    return _of_rule(rule, teach=not new.guard)


def _is_a_rule(memory: Memory, memory_id: str) -> bool:
    return bool(memory_id) and any(rule.id == memory_id for rule in rulebook.load_all(memory.store))


def _of_rule(rule: Correction, *, teach: bool = False) -> Remembered:
    lesson = ""
    if teach and rule.status == "active" and not rule.guard:
        lesson = (
            f'To enforce it, call `remember` again with confirms "{rule.id}", `guard`, `stops` and `passes`; '
            f'or with guard "none" if nothing can check it.\n{GUARD_FORMAT}'
        )
    return Remembered(
        id=rule.id, kind="correction", path=rule.path, project=rule.project, correction=rule, lesson=lesson
    )
