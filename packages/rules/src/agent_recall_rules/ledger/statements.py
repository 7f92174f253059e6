"""Enters what someone says: a new rule, a repeat that strengthens one, or an opposite that replaces one."""

from collections.abc import Container, Sequence

from agent_recall_core import clock
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Event
from agent_recall_core.store import layout
from agent_recall_core.store.claims import all_slugs
from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import changes, clashes, permissions, rulebook, rulefile, writer
from agent_recall_rules.ledger.clashes import Clashes
from agent_recall_rules.ledger.rule import REPORTED, TYPED, Rule, in_force
from agent_recall_rules.ledger.vocabulary import vocabulary_of
from agent_recall_rules.ledger.writer import Outcome, Statement

_ECHO_DAYS = 10 / (24 * 60)


def guard_for(store: Store, statement: Statement) -> Guard | None:
    """The guard that comes with a statement, or else that of its words, once it is verified."""
    if statement.is_unguarded:
        return None
    given = statement.guard and rulefile.completed(statement.guard, statement.text, store)
    guard = given or rulefile.compile_from(statement.text, store)
    if given or statement.examples:
        from agent_recall_rules.ledger.verification import verify

        verify(statement.text, guard, statement.examples)
    return guard


def repeated_by(memory: Memory, statement: Statement, guard: Guard | None, besides: str = "") -> Rule | None:
    """The live rule that a statement repeats."""
    rules = rulebook.load(memory.store, memory.project)
    binding = {rule.id for rule in in_force(rules)}
    known = [rule for rule in rules if rule.id in binding]
    known += [rule for rule in rules if rule.is_live and rule.status == "candidate"]
    in_scope = [rule for rule in known if rule.id != besides and not (statement.everywhere and rule.project)]
    vocabulary = vocabulary_of(memory.store)
    for rule in in_scope:
        if relate(rule.text, rule.guard, statement.text, guard, vocabulary) == "same":
            return rule
    return None


def state(memory: Memory, statement: Statement, besides: Container[str] = ()) -> Outcome:
    """Enter what the user says. `besides` are the rules said in the same breath, which it does not repeat."""
    guard = guard_for(memory.store, statement)
    with memory.writing(), changes.recording(memory):
        known_rule = repeated_by(memory, statement, guard)
        if known_rule is None:
            return add(memory, statement, guard)
        if known_rule.id in besides or known_rule.problem:
            return Outcome(known_rule, "unchanged")
        known_rule = count_repeat(memory, known_rule, statement)
        if known_rule.status == "candidate":
            return activate(memory, known_rule, statement, guard)
        return Outcome(_restate(memory.store, known_rule, statement, guard), "repeated")


def add(memory: Memory, statement: Statement, guard: Guard | None, **more: object) -> Outcome:
    """Make a new rule. An agent's waits if it would loosen one that the user has not opened."""
    store = memory.store
    project = layout.GLOBAL if statement.everywhere else memory.project
    if not statement.clear:
        return Outcome(writer.create(store, project, statement, guard, **more), "created")
    found = clashes_of(memory, project, statement, guard)
    if _must_wait(memory, statement, found):
        return propose(memory, statement, guard, found.loosened, **more)
    return writer.take_precedence(
        store, writer.create(store, project, statement, guard, **more), found, "created"
    )


def activate(memory: Memory, rule: Rule, statement: Statement, guard: Guard | None) -> Outcome:
    """Make a rule that does not bind do so, in the statement's words and with this guard."""
    store = memory.store
    if statement.everywhere and rule.project:
        rule = writer.move(store, rule, layout.GLOBAL)
    statement = statement._replace(replaces=[*rule.replaces, *statement.replaces])
    found = clashes_of(memory, rule.project, statement, guard, rule.id)
    meta: dict[str, object] = {"session": None, **writer.statement_fields(statement, guard)}
    if statement.text != rule.text and rule.source in (*TYPED, "check"):
        meta["said"] = rule.said or rule.text
    if reviewer := _reviewer(statement):
        meta["reviewed"] = reviewer
    if _must_wait(memory, statement, found):
        waiting = writer.amend(
            store, rule, {**meta, "replaces": [old.id for old in found.loosened]}, text=statement.text
        )
        return Outcome(waiting, "waiting", replaced=found.loosened)
    rule = writer.amend(store, rule, {**meta, "replaces": None}, text=statement.text)
    return writer.take_precedence(store, writer.set_status(store, rule, "active"), found, "confirmed")


def propose(
    memory: Memory, statement: Statement, guard: Guard | None, ended: Sequence[Rule], **more: object
) -> Outcome:
    """Keep an agent's change as a candidate that names what it would replace."""
    store, ids = memory.store, [rule.id for rule in ended]
    for earlier in rulebook.load(store, memory.project):
        if earlier.is_live and list(earlier.replaces) == ids and earlier.text == statement.text:
            return Outcome(
                writer.amend(store, earlier, writer.statement_fields(statement, guard)),
                "waiting",
                replaced=ended,
            )
    project = layout.GLOBAL if statement.everywhere else memory.project
    rule = writer.create(store, project, statement._replace(clear=False), guard, replaces=ids, **more)
    return Outcome(rule, "waiting", replaced=ended)


def count_repeat(memory: Memory, rule: Rule, statement: Statement) -> Rule:
    """The user having to say a rule again is evidence that it was broken."""
    if is_echo(memory.store, rule, statement):
        return rule
    said_again = rule.status == "active" and statement.source in (*TYPED, "check")
    types = ("confirmed", "recurred") if said_again else ("confirmed",)
    memory.store.log([Event.of(kind, rule.id, memory.project, statement.session) for kind in types])
    if statement.evidence:
        rule = writer.amend(memory.store, rule, {}, quote=statement.evidence)
    writer.notify_layers(memory.store, rule)
    return rule


def is_echo(store: Store, rule: Rule, statement: Statement) -> bool:
    """Whether an agent is only passing on what a hook has just captured from the user."""
    if statement.source not in REPORTED:
        return False
    store.index.refresh_counts()
    captured = [
        event.at for event in store.index.events([rule.id]) if event.type == "confirmed" and event.session
    ]
    captured += [rule.created] if rule.source in TYPED else []
    return any(at > clock.now(-_ECHO_DAYS) and not clock.is_future(at) for at in captured)


def copies_elsewhere(store: Store, rule: Rule) -> list[Rule]:
    """The same rule as other projects have it."""
    if rule.project == layout.GLOBAL:
        return []
    others = [
        other
        for project in all_slugs(store.root)
        if project != rule.project
        for other in rulebook.load(store, project)
        if other.status == "active" and other.project == project
    ]
    return clashes.related(others, rule.text, rule.guard, "same")


def _restate(store: Store, rule: Rule, statement: Statement, guard: Guard | None) -> Rule:
    """A repeat may bring a severity, examples, a guard of the user's own, or the first guard."""
    meta: dict[str, object] = {"severity": statement.severity} if statement.severity else {}
    record = writer.read(store, rule)
    gains_a_guard = guard and not rule.guard and not record.flag("unguarded")
    if statement.guard or gains_a_guard:
        meta |= writer.guard_fields(rule.text, guard, is_compiled=not statement.guard)
    else:
        guard = rule.guard
    if statement.examples or "guard" in meta:
        from agent_recall_rules.ledger.verification import verify

        examples = rulefile.examples_of(record).joined(statement.examples)
        verify(rule.text, guard, examples)
        meta |= writer.example_fields(examples)
    return writer.amend(store, rule, meta) if meta else rule


def _reviewer(statement: Statement) -> str:
    return "agent" if statement.source in REPORTED else "user" if statement.source == "user" else ""


def clashes_of(
    memory: Memory, project: str, statement: Statement, guard: Guard | None, own: str = ""
) -> Clashes:
    found = clashes.find(memory.store, project, statement.text, guard, statement.replaces)
    ended = [rule for rule in found.ended if rule.id != own]
    teams = clashes.with_team(rulebook.in_scope(memory), statement.text, guard, memory.store)
    if statement.source in REPORTED:
        # Both tools would be denied, which ends the user's rule in all but name.
        defied = [rule for rule in found.doubtful if clashes.stops_what_it_asks_for(guard, rule)]
        doubtful = [rule for rule in found.doubtful if rule not in defied]
        return Clashes([*ended, *defied], found.excepted, [*doubtful, *teams])
    if not project:  # A global rule takes the place of each project's own copy.
        own_rules = (
            rule for rule in rulebook.load_all(memory.store) if rule.project and rule.status == "active"
        )
        ended += clashes.related(
            (rule for rule in own_rules if rule not in ended), statement.text, guard, "same"
        )
    return found._replace(ended=ended, doubtful=[*found.doubtful, *teams])


def _must_wait(memory: Memory, statement: Statement, found: Clashes) -> bool:
    """If an agent need not wait, this uses up its permissions."""
    if statement.source not in REPORTED:
        return False
    root, project = memory.store.root, memory.project
    if any(permissions.held(root, project, rule.id) != permissions.CHANGE for rule in found.loosened):
        return True
    for rule in found.loosened:
        permissions.use(root, project, rule.id)
    return False
