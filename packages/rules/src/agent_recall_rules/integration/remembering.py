"""The part of `remember` that adds, settles, replaces and ends rules."""

from agent_recall_core import arguments, projects
from agent_recall_core.errors import InputError
from agent_recall_core.layer.remembered import NewMemory, Remembered
from agent_recall_core.memory import Memory
from agent_recall_core.text.lines import one_line
from agent_recall_rules.guards.teaching import GUARD_FORMAT
from agent_recall_rules.ledger import authority, rulebook
from agent_recall_rules.operations.corrections import statement_of
from agent_recall_rules.operations.results import Correction, describe

_NO_PROJECT = (
    'No project was found here, so it binds in none. Save it again with `project` or `scope` "global".'
)


class RememberedRule(Remembered):
    def card(self) -> str:
        if not self.lesson:
            return super().card()
        rule: Correction = self.correction
        where, words = rule.project or "global", one_line(rule.rule, 80)
        heading = f"Rule {rule.id} is saved ({where}), with no guard: {words}"
        return "\n".join([heading, *(one_line(note, 160) for note in rule.notes[:1]), self.lesson])


def remember(memory: Memory, new: NewMemory) -> Remembered | None:
    if new.retracts:
        return _of_rule(describe(memory, authority.retract(memory, new.retracts, new.text)))
    if new.kind != "correction":
        if not _is_a_rule(memory, new.supersedes):
            return None
        if new.is_typed:
            raise InputError("A guard, examples or a rule's id belong to a correction. Leave out the type.")
    return _of_rule(_save(memory, new), teach=not new.guard)


def _save(memory: Memory, new: NewMemory) -> Correction:
    statement = statement_of(
        memory, new.text, "remember", guard=new.guard, stops=new.stops, passes=new.passes
    )
    if new.scope:
        scope = arguments.choice("scope", new.scope, ("project", "global"))
        statement = statement._replace(everywhere=scope == "global")
    if memory.place.is_named and memory.project == "global":  # Agents take it for the name of that scope.
        statement = statement._replace(everywhere=True)
        memory = Memory(memory.store, projects.at(memory.store.plugins, memory.cwd), memory.cwd)
    if new.supersedes:
        statement = statement._replace(replaces=[rulebook.find(memory, new.supersedes).id])
    if new.confirms:
        outcome = authority.settle(memory, new.confirms, statement)
    else:
        outcome = authority.add(memory, statement)
    row = describe(memory, outcome, replay=outcome.change in ("created", "confirmed", "settled"))
    if not memory.place.found and outcome.rule.project == memory.project:
        row.notes.append(_NO_PROJECT)
    return row


def _is_a_rule(memory: Memory, memory_id: str) -> bool:
    return bool(memory_id) and any(rule.id == memory_id for rule in rulebook.load_all(memory.store))


def _of_rule(rule: Correction, *, teach: bool = False) -> Remembered:
    lesson = ""
    if teach and rule.status == "active" and not rule.guard:
        lesson = (
            f'To enforce it, call `remember` again with confirms "{rule.id}", `guard`, `stops` and `passes`; '
            f'or with guard "none" if nothing can check it.\n{GUARD_FORMAT}'
        )
    return RememberedRule(
        id=rule.id, kind="correction", path=rule.path, project=rule.project, correction=rule, lesson=lesson
    )
