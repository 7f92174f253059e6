"""What an agent may do to the rules.

It may add a rule, word a candidate, give a guard to a rule that has none, and make a guard stop more. Ending,
replacing or loosening a rule takes permission from the user's words. Without it, it waits as a candidate.
"""

from collections.abc import Iterator
from contextlib import contextmanager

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
from agent_recall_rules.ledger.permissions import CHANGE, NARROW, TIGHTEN
from agent_recall_rules.ledger.rule import TYPED, Rule
from agent_recall_rules.ledger.subject import terms_of
from agent_recall_rules.ledger.verification import verify
from agent_recall_rules.ledger.writer import Outcome, Statement

_JUST_NOTICED_DAYS = 1 / 24
_NOT_REWORDED = "Its words stay as they were, since only the user can change them."


def add(memory: Memory, statement: Statement) -> Outcome:
    """Record a rule that the agent reports, which may replace those that it names."""
    guard = statements.guard_for(memory.store, statement)
    with memory.writing(), changes.recording(memory):
        twin = None if statement.replaces else statements.repeated_by(memory, statement, guard)
        if twin is None and statement.clear:
            twin = _just_noticed(memory, statement)
        elif twin is not None and not twin.problem:
            is_new = not statements.is_echo(memory.store, twin, statement)
            twin = statements.count_repeat(memory, twin, statement)
            if not statement.clear or (twin.status == "active" and not statement.guard):
                return Outcome(twin, "repeated" if is_new or statement.clear else "unchanged")
            if twin.status == "active":
                statement = statement._replace(text=twin.text)
        outcome = _settle(memory, twin, statement) if twin else statements.add(memory, statement, guard)
        return _announced(memory, outcome)


def settle(memory: Memory, rule_id: str, statement: Statement) -> Outcome:
    """Give a candidate or an active rule its words and guard."""
    with _changing(memory, rule_id) as rule:
        return _announced(memory, _settle(memory, rule, statement))


def retract(memory: Memory, rule_id: str, reason: str) -> Outcome:
    why = one_line(reason, 300)
    with _changing(memory, rule_id) as rule:
        if rule.status == "candidate" and (rule.session or rule.is_agents_record):
            return writer.retract(memory.store, rule, why)
        if permissions.held(memory.store.root, memory.project, rule.id) == CHANGE:
            permissions.use(memory.store.root, memory.project, rule.id)
            return _announced(memory, writer.retract(memory.store, rule, why))
        proposal = Statement(f"End rule {rule.id}: {why}", "remember", is_unguarded=True)
        return _announced(memory, statements.propose(memory, proposal, None, [rule], ends=True))


@contextmanager
def _changing(memory: Memory, rule_id: str) -> Iterator[Rule]:
    rulebook.find(memory, rule_id)  # Asked twice, since taking the lock would create the store.
    with memory.writing(), changes.recording(memory):
        rule = rulebook.find(memory, rule_id)
        writer.read(memory.store, rule)  # For a team's rule, it says why that cannot be changed.
        if not rule.is_live:
            raise InputError(
                f"Rule {rule.id} has ended, and only the user can bring it back. Nothing was saved."
            )
        yield rule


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
    is_replacement = statement.replaces or rule.replaces
    twin = None if is_replacement else statements.repeated_by(memory, statement, guard, besides=rule.id)
    if twin and twin.status == "active" and rule.session:
        # The user said a rule again, in words that only the agent understood.
        said = Statement(twin.text, rule.source, evidence=rule.text, session=rule.session)
        twin = statements.count_repeat(memory, twin, said)
        store.delete(rule.path)
        permissions.grant(store.root, memory.project, twin.id, TIGHTEN)
        return _settle_active(memory, twin, statement._replace(text=twin.text))
    return statements.activate(memory, rule, statement, guard)


def _settle_active(memory: Memory, rule: Rule, statement: Statement) -> Outcome:
    store, granted = memory.store, permissions.held(memory.store.root, memory.project, rule.id)
    offered = statement.guard and rulefile.completed(statement.guard, statement.text, store)
    relation = "same"
    if statement.text != rule.text:
        relation = clashes.relation_of(rule, statement.text, offered, store) or ""
    text = statement.text if _may_reword(rule, statement, granted) else rule.text
    if offered is None and rule.guard is None and text != rule.text and not statement.is_unguarded:
        offered = rulefile.compile_from(text, store)
    guard = None if statement.is_unguarded else _guard_after(rule, offered, granted)

    loosens = (guard is None or guard is offered) and _loosens(rule, guard, granted)
    if granted != CHANGE and (loosens or relation in ("opposite", "exception")):
        proposal = statement._replace(everywhere=not rule.project)
        return statements.propose(memory, proposal, statements.guard_for(store, statement), [rule])
    others = [
        other for other in rulebook.in_scope(memory) if other.status == "active" and other.id != rule.id
    ]
    if any(clashes.stops_what_it_asks_for(offered, other) for other in others):
        raise InputError("That guard stops what another of the user's rules asks for. Nothing was saved.")

    stored = rulefile.examples_of(writer.read(store, rule))
    kept = stored.held_by(guard) if guard and granted == CHANGE else stored
    examples = kept.joined(statement.examples)
    if guard != rule.guard or statement.examples:
        verify(text, guard, examples if guard else statement.examples)
    meta = {"reviewed": rule.reviewed or "agent", **writer.example_fields(examples)}
    if guard != rule.guard or statement.is_unguarded:
        meta |= writer.guard_fields(text, guard, is_compiled=guard is not None and not statement.guard)
        meta["unguarded"] = statement.is_unguarded or None
    if text != rule.text:
        meta["said"] = rule.said or rule.text
    settled = writer.amend(store, rule, meta, text=text)
    widens = statement.everywhere and rule.project and granted
    if widens and not clashes.find(store, layout.GLOBAL, text, guard).loosened:
        settled = writer.move(store, settled, layout.GLOBAL)
    is_changed = (settled.text, settled.guard, settled.project) != (rule.text, rule.guard, rule.project)
    if is_changed:
        permissions.use(store.root, memory.project, rule.id)
    notes = [] if text == statement.text else [_NOT_REWORDED]
    return Outcome(settled, "settled" if is_changed else "unchanged", notes=notes)


def _may_reword(rule: Rule, statement: Statement, granted: str) -> bool:
    if granted in (CHANGE, TIGHTEN):
        return True
    if rule.reviewed or (rule.guard and rule.source not in TYPED):
        return False
    old, new = set(terms_of(rule.text)), set(terms_of(statement.text))
    return len(old & new) >= (min(len(old), 1) if statement.guard else len(old) / 2)


def _guard_after(rule: Rule, offered: Guard | None, granted: str) -> Guard | None:
    """A guard that is to be tightened keeps all that it stopped."""
    if offered is None or rule.guard is None:
        return offered or rule.guard
    if granted == TIGHTEN and offered.action == rule.guard.action:
        return breadth.union(rule.guard, offered)
    return offered


def _loosens(rule: Rule, guard: Guard | None, granted: str) -> bool:
    """Whether the rule would stop less with this guard, beyond what the user has allowed."""
    if rule.guard is None or guard is None:
        return rule.guard is not None
    new, old = STRICTEST_FIRST.index(guard.action), STRICTEST_FIRST.index(rule.guard.action)
    may_narrow = granted == NARROW and new == old
    may_enforce = granted == TIGHTEN and not rule.is_enforced and new < old
    return not (may_narrow or may_enforce or breadth.covers(guard, rule.guard))


def _just_noticed(memory: Memory, statement: Statement) -> Rule | None:
    """The candidate on the same subject that the agent is wording, though it did not name its id."""
    terms, since = set(terms_of(statement.text)), clock.now(-_JUST_NOTICED_DAYS)
    best, most = None, 0
    for rule in rulebook.load(memory.store, memory.project):
        if rule.status == "candidate" and rule.session and rule.created > since:
            shared = len(terms.intersection(terms_of(rule.text)))
            if shared > most:
                best, most = rule, shared
    return best if most >= len(terms) / 2 else None


def _announced(memory: Memory, outcome: Outcome) -> Outcome:
    if text := notices.line(outcome, by_agent=True):
        notices.leave(memory.store.root, memory.project, outcome.rule.id, text)
    return outcome
