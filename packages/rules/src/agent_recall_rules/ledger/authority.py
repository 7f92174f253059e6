"""What an agent may do to the rules.

It may add a rule, word a candidate, give a guard to a rule that has none, and make a guard stop more. Ending,
replacing or loosening a rule takes a permit from the user's words. Without one it waits as a candidate.
"""

from agent_recall_core import clock
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_rules.guards import breadth
from agent_recall_rules.guards.guard import STRICTEST_FIRST, Guard
from agent_recall_rules.ledger import (
    changes,
    clashes,
    notices,
    permissions,
    rulebook,
    rulefile,
    statements,
    writer,
)
from agent_recall_rules.ledger.rule import TYPED, Rule
from agent_recall_rules.ledger.subject import terms_of
from agent_recall_rules.ledger.verification import verify
from agent_recall_rules.ledger.writer import Outcome, Statement

_JUST_NOTICED_DAYS = 1 / 24


def add(memory: Memory, statement: Statement) -> Outcome:
    """Record a rule that the agent reports, which may replace those that it names."""
    guard = statements.guard_for(memory.store, statement)
    with memory.writing(), changes.recording(memory):
        twin = None if statement.replaces else statements.twin_of(memory, statement, guard)
        if twin is None and statement.clear:
            twin = _noticed(memory, statement)
        elif twin is not None and not twin.problem:
            is_new = not statements.is_echo(memory.store, twin, statement)
            twin = statements.count_repeat(memory, twin, statement)
            if not statement.clear or (twin.status == "active" and not statement.guard):
                return Outcome(twin, "repeated" if is_new or statement.clear else "unchanged")
            statement = statement._replace(text=twin.text) if twin.status == "active" else statement
        outcome = _settle(memory, twin, statement) if twin else statements.add(memory, statement, guard)
        return _announced(memory, outcome)


def settle(memory: Memory, rule_id: str, statement: Statement) -> Outcome:
    """Give a candidate or an active rule its words and guard."""
    rulebook.find(memory, rule_id)  # Asked twice, since taking the lock would create the store.
    with memory.writing(), changes.recording(memory):
        return _announced(memory, _settle(memory, _live(memory, rule_id), statement))


def retract(memory: Memory, rule_id: str, reason: str) -> Outcome:
    rulebook.find(memory, rule_id)
    with memory.writing(), changes.recording(memory):
        rule, why = _live(memory, rule_id), one_line(reason, 300)
        if rule.status == "candidate" and (rule.session or rule.is_agents_record):
            return writer.retract(memory.store, rule, why)
        if _permit(memory, rule) == permissions.CHANGE:
            permissions.use(memory.store.root, memory.project, rule.id)
            return _announced(memory, writer.retract(memory.store, rule, why))
        proposal = Statement(f"End rule {rule.id}: {why}", "remember", is_unguarded=True)
        return _announced(memory, statements.propose(memory, proposal, None, [rule], ends=True))


def _settle(memory: Memory, rule: Rule, statement: Statement) -> Outcome:
    store = memory.store
    if rule.problem and writer.read(store, rule).problem:
        raise InputError(f"Rule {rule.id} cannot be changed until its file is mended: {rule.problem}.")
    if rule.status == "active":
        return _settle_active(memory, rule, statement)
    if writer.read(store, rule).flag("ends"):
        raise InputError(f"{rule.id} proposes to end a rule, and only the user can confirm it.")
    if not statement.guard and rule.guard_origin == "stated" and not statement.is_unguarded:
        statement = statement._replace(guard=rule.guard)
    guard = statements.guard_for(store, statement)
    twin = (
        None if statement.replaces or rule.replaces else statements.twin_of(memory, statement, guard, rule.id)
    )
    if twin and twin.status == "active" and rule.session:
        # The user said a rule again, in words that only the agent understood.
        said = Statement(twin.text, rule.source, evidence=rule.text, session=rule.session)
        twin = statements.count_repeat(memory, twin, said)
        store.delete(rule.path)
        permissions.grant(store.root, memory.project, twin.id, permissions.TIGHTEN)
        return _settle_active(memory, twin, statement._replace(text=twin.text))
    return statements.activate(memory, rule, statement, guard)


def _settle_active(memory: Memory, rule: Rule, statement: Statement) -> Outcome:
    store, permit = memory.store, _permit(memory, rule)
    offered = statement.guard and rulefile.completed(statement.guard, statement.text, store)
    relation = (
        clashes.relation_of(rule, statement.text, offered, store) if statement.text != rule.text else "same"
    )
    text = statement.text if _may_reword(rule, statement, permit) else rule.text
    if offered is None and rule.guard is None and text != rule.text and not statement.is_unguarded:
        offered = rulefile.compile_from(text, store)
    guard = None if statement.is_unguarded else _guard_after(rule, offered, permit)

    loosens = rule.guard is not None and (
        guard is None or (guard is offered and not _is_safe(rule, guard, permit))
    )
    if permit != permissions.CHANGE and (loosens or relation in ("opposite", "exception")):
        proposal = statement._replace(everywhere=not rule.project)
        return statements.propose(memory, proposal, statements.guard_for(store, statement), [rule])
    if any(clashes.stops_what_it_asks_for(offered, other) for other in _others(memory, rule)):
        raise InputError("That guard stops what another of the user's rules asks for. Nothing was saved.")

    record = writer.read(store, rule)
    stored = rulefile.examples_of(record)
    kept = stored.held_by(guard) if guard and permit == permissions.CHANGE else stored
    examples = kept.joined(statement.examples)
    if guard != rule.guard or statement.examples:
        verify(text, guard, examples if guard else statement.examples)
    meta = {"reviewed": rule.reviewed or "agent", **writer.example_fields(examples)}
    if guard != rule.guard or statement.is_unguarded:
        meta |= writer.guard_fields(text, guard, is_compiled=guard is not None and not statement.guard)
        meta["unguarded"] = statement.is_unguarded or None
    if text != rule.text:
        meta["said"] = rule.said or rule.text
    settled = writer.amend(store, rule, meta, text=text if text != rule.text else "")
    widens = statement.everywhere and rule.project and permit
    if widens and not clashes.find(store, layout.GLOBAL, text, guard).loosened:
        settled = writer.move(store, settled, layout.GLOBAL)
    is_changed = (settled.text, settled.guard, settled.project) != (rule.text, rule.guard, rule.project)
    if is_changed:
        permissions.use(store.root, memory.project, rule.id)
    notes = ["Its words stay as they were, since only the user can change them."] * (text != statement.text)
    return Outcome(settled, "settled" if is_changed else "unchanged", notes=notes)


def _may_reword(rule: Rule, statement: Statement, permit: str) -> bool:
    if permit in (permissions.CHANGE, permissions.TIGHTEN):
        return True
    if rule.reviewed or (rule.guard and rule.source not in TYPED):
        return False
    old, new = set(terms_of(rule.text)), set(terms_of(statement.text))
    return len(old & new) >= (min(len(old), 1) if statement.guard else len(old) / 2)


def _guard_after(rule: Rule, offered: Guard | None, permit: str) -> Guard | None:
    """A guard that is to be tightened keeps all that it stopped."""
    if offered is None or rule.guard is None:
        return offered or rule.guard
    if permit == permissions.TIGHTEN and offered.action == rule.guard.action:
        return breadth.union(rule.guard, offered)
    return offered


def _is_safe(rule: Rule, guard: Guard, permit: str) -> bool:
    if rule.guard is None or breadth.covers(guard, rule.guard):
        return True
    new, old = (STRICTEST_FIRST.index(each.action) for each in (guard, rule.guard))
    return (permit == permissions.NARROW and new == old) or (
        permit == permissions.TIGHTEN and not rule.is_enforced and new < old
    )


def _noticed(memory: Memory, statement: Statement) -> Rule | None:
    """What a hook has just noticed on the same subject: the agent words it, though it did not name its id."""
    subject, since = set(terms_of(statement.text)), clock.now(-_JUST_NOTICED_DAYS)
    shared = {
        rule.id: (len(subject.intersection(terms_of(rule.text))), rule)
        for rule in rulebook.load(memory.store, memory.project)
        if rule.status == "candidate" and rule.session and rule.created > since
    }
    count, rule = max(shared.values(), key=lambda pair: pair[0], default=(0, None))
    return rule if count >= max(len(subject) / 2, 1) else None


def _others(memory: Memory, rule: Rule) -> list[Rule]:
    rules = rulebook.in_scope(memory)
    return [other for other in rules if other.status == "active" and other.id != rule.id]


def _live(memory: Memory, rule_id: str) -> Rule:
    rule = rulebook.find(memory, rule_id)
    if rule.in_repository:
        writer.read(memory.store, rule)  # It says why the rule cannot be changed.
    if not rule.is_live:
        raise InputError(f"Rule {rule.id} has ended, and only the user can bring it back. Nothing was saved.")
    return rule


def _permit(memory: Memory, rule: Rule) -> str:
    return permissions.held(memory.store.root, memory.project, rule.id)


def _announced(memory: Memory, outcome: Outcome) -> Outcome:
    if text := notices.line(outcome, by_agent=True):
        notices.leave(memory.store.root, memory.project, outcome.rule.id, text)
    return outcome
