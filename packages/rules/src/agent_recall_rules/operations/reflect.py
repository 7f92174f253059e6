"""`reflect`: gather the mistakes of one class, so that one broader rule can answer them all."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError, StoreError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.records import Event
from agent_recall_core.results import Result
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.ledger import SESSIONS, rulebook, writer
from agent_recall_rules.ledger.classification import FAILURE_CLASSES
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.corrections import GuardInput, correct, corrections_show
from agent_recall_rules.operations.results import Correction

_MEMBERS_ON_CARD = 8


@dataclass(frozen=True)
class Member:
    id: str
    rule: str
    project: str
    date: str
    recurred: int


@dataclass(frozen=True)
class ErrorClass:
    name: str
    members: list[Member]
    projects: list[str]
    recurred: int
    phantoms: int
    """Violations on a later day than their rule: the rule was written, and nothing changed."""
    broader_rule: str | None
    """The id of the rule that a reflection wrote for this class."""
    phantoms_since: int
    """Violations and new rules of this class on a later day than the broader rule."""

    def summary(self) -> str:
        spread = f"{count(len(self.members), 'rule')} in {count(len(self.projects), 'project')}"
        since = (
            f"; {self.phantoms_since} since the broader rule {self.broader_rule}" if self.broader_rule else ""
        )
        return f"{self.name}: {spread}, recurred {self.recurred}, {count(self.phantoms, 'phantom')}{since}"


@dataclass(frozen=True)
class Reflection(Result):
    classes: list[ErrorClass]
    written: Correction | None = None

    def card(self) -> str:
        if self.written:
            return self.written.card()
        lines = []
        for group in self.classes:
            lines.append(group.summary())
            lines += [
                f"  [{each.id}] {each.project or 'global'}: {each.rule}"
                for each in group.members[:_MEMBERS_ON_CARD]
            ]
        advice = 'To answer a class with one broader rule: agent-recall reflect --class NAME --rule "TEXT"'
        return "\n".join([*lines, advice]) if lines else "No class of mistake recurs."


def reflect(
    memory: Memory, failure_class: str | None = None, rule: str | None = None, *, guard: GuardInput = None
) -> Reflection:
    """List the classes of mistake that recur, over all projects; or write one global `rule` for a class."""
    store, written = memory.store, None
    name = arguments.choice("failure class", failure_class, FAILURE_CLASSES) if failure_class else None
    if rule:
        if not name:
            raise InputError(f"Say which class the rule answers: {', '.join(FAILURE_CLASSES)}.")
        rule_id = correct(memory, rule, everywhere=True, guard=guard).id
        writer.amend(store, rulebook.find(memory, rule_id), {"failure_class": name, "source": "reflection"})
        written = corrections_show(memory, rule_id)
    classes = error_classes(store)
    if classes:
        with suppress(StoreError):  # It only resets the reminder, and a read-only store can still be listed.
            store.log([Event.of("reflected", SESSIONS, memory.project)])
    recurring = [
        group for group in classes if group.recurred or (len(group.members) > 1 and group.name != "other")
    ]
    return Reflection([group for group in classes if group.name == name] if name else recurring, written)


def error_classes(store: Store) -> list[ErrorClass]:
    """The active rules of all projects by failure class, the most troublesome first."""
    rules = [rule for rule in rulebook.load_all(store) if rule.status == "active"]
    store.index.refresh_counts()
    violations = defaultdict(list)
    for event in store.index.events((rule.id for rule in rules), ["recurred"]):
        violations[event.subject].append(event.at[:10])
    by_class = defaultdict(list)
    for rule in rules:
        by_class[rule.failure_class].append(rule)
    classes = [_error_class(name, members, violations) for name, members in by_class.items()]
    classes.sort(key=lambda group: (-group.phantoms, -group.recurred, -len(group.members), group.name))
    return classes


def _error_class(name: str, rules: list[Rule], violations: defaultdict[str, list[str]]) -> ErrorClass:
    reflections = [rule for rule in rules if rule.source == "reflection"]
    broader = max(reflections, key=lambda rule: rule.created, default=None)
    members = [
        Member(rule.id, one_line(rule.text), rule.project, rule.created[:10], len(violations[rule.id]))
        for rule in rules
    ]
    mistakes = [day for member in members for day in (member.date, *violations[member.id])]
    return ErrorClass(
        name=name,
        members=sorted(members, key=lambda member: -member.recurred),
        projects=sorted({rule.project for rule in rules if rule.project}),
        recurred=sum(member.recurred for member in members),
        phantoms=sum(day > member.date for member in members for day in violations[member.id]),
        broader_rule=broader.id if broader else None,
        phantoms_since=sum(day > broader.created[:10] for day in mistakes) if broader else 0,
    )
