"""`correct`, and the user's commands that list and change rules."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory, Store
from agent_recall_core.store import layout
from agent_recall_core.text.lines import one_line
from agent_recall_rules.capture.scope import is_everywhere, with_folders, without_everywhere
from agent_recall_rules.guards.examples import Example, Examples
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import changes, clashes, rewording, rulebook, rulefile, statements, writer
from agent_recall_rules.ledger.classification import FAILURE_CLASSES
from agent_recall_rules.ledger.rule import IMPORTED, SEVERITIES, STATUSES, Rule
from agent_recall_rules.ledger.verification import verify
from agent_recall_rules.operations.results import Correction, Corrections, describe, row_of

GuardInput = Mapping[str, Any] | str | None
ExamplesInput = Sequence[Example] | str | None
NONE = "none"
"""In place of a guard: the rule is meant to have none. In place of examples: remove them."""


def correct(
    memory: Memory,
    text: str,
    *,
    everywhere: bool = False,
    guard: GuardInput = None,
    stops: ExamplesInput = None,
    passes: ExamplesInput = None,
    severity: str | None = None,
    evidence: str | None = None,
) -> Correction:
    """Make an active rule for this project or `everywhere`. Plain words give the default `guard`.

    The guard must stop each of the `stops` examples and pass each of the `passes`, or nothing is saved.
    """
    statement = statement_of(memory, text, "user", guard=guard, stops=stops, passes=passes)
    statement = statement._replace(
        evidence=arguments.text("evidence", evidence, required=False),
        everywhere=everywhere or statement.everywhere or not memory.place.found,
        severity=arguments.choice("severity", severity, SEVERITIES) if severity else "",
    )
    outcome = statements.state(memory, statement)
    return describe(memory, outcome, replay=outcome.change != "repeated" or statement.guard is not None)


def corrections_list(
    memory: Memory,
    text: str | None = None,
    *,
    status: str | None = None,
    scope: str | None = None,
    all: bool = False,
    all_projects: bool = False,
) -> Corrections:
    """List active rules and candidates, newest first; with `all`, those that have ended too.

    `text` keeps those that hold these words, and `status` and `scope` those with that status and scope.
    """
    wanted = arguments.choice("status", status, (*STATUSES, "muted")) if status else ""
    where = arguments.choice("scope", scope, ("project", "global", "team")) if scope else ""
    words = arguments.text("text", text, required=False).casefold().split()
    with_ended = all or wanted in ("retracted", "superseded")
    rules = []
    for rule in reversed(rulebook.in_scope(memory, all_projects)):
        is_listed = with_ended or rule.is_live or rule.status == "muted"
        missing = [word for word in words if word not in f"{rule.id} {rule.text}".casefold()]
        if is_listed and where in ("", rule.scope) and wanted in ("", rule.status) and not missing:
            rules.append(rule)
    counts = rulebook.counts(memory.store, rules)
    return Corrections([row_of(memory, rule, counts[rule.id]) for rule in rules])


def corrections_show(memory: Memory, id: str) -> Correction:
    """Show one rule with its examples, evidence and history."""
    rule = rulebook.find(memory, id)
    row = describe(memory, writer.Outcome(rule))
    if rule.in_repository:
        return row
    record = writer.read(memory.store, rule)
    return replace(row, evidence=rulefile.evidence(record.body), history=record.items("history"))


def corrections_confirm(
    memory: Memory,
    id: str,
    *,
    rule: str | None = None,
    guard: GuardInput = None,
    stops: ExamplesInput = None,
    passes: ExamplesInput = None,
    replay: bool = True,
) -> Correction:
    """Make a candidate active, or bring back a rule that has ended, optionally reworded or with a guard."""
    with _changing(memory, id) as found:
        if found.status == "candidate" and writer.read(memory.store, found).flag("ends"):
            return _accept_ending(memory, found)
        edited = _edit(memory, found, rule=rule, guard=guard, stops=stops, passes=passes)
        outcome = edited if found.status == "active" else _activate(memory, edited.rule)
    return describe(memory, outcome._replace(change="confirmed"), replay=replay)


def corrections_confirm_many(memory: Memory, ids: Sequence[str], *, replay: bool = True) -> Corrections:
    """Confirm several rules as one change. If one id is wrong, none is confirmed.

    `replay` tries each guard on recent history, which can take a second for each.
    """
    found = _oldest_first(memory, ids)
    with changes.recording(memory):
        return Corrections([corrections_confirm(memory, rule_id, replay=replay) for rule_id in found])


def corrections_retract(memory: Memory, id: str, reason: str | None = None) -> Correction:
    """End a rule. Its file and its counts stay."""
    why = one_line(arguments.text("reason", reason, required=False), 300)
    with _changing(memory, id) as rule:
        return describe(memory, writer.retract(memory.store, rule, why))


def corrections_retract_many(memory: Memory, ids: Sequence[str], reason: str | None = None) -> Corrections:
    """End several rules as one change. If one id is wrong, none is ended."""
    found = _oldest_first(memory, ids)
    with changes.recording(memory):
        # The newest first: ending it brings back what it superseded, which may be among them.
        return Corrections([corrections_retract(memory, rule_id, reason) for rule_id in reversed(found)])


def corrections_edit(
    memory: Memory,
    id: str,
    *,
    rule: str | None = None,
    guard: GuardInput = None,
    stops: ExamplesInput = None,
    passes: ExamplesInput = None,
    action: str | None = None,
    severity: str | None = None,
    failure_class: str | None = None,
    pinned: bool | None = None,
) -> Correction:
    """Change a rule's words, guard (`"none"` removes it), guard action, severity or failure class.

    `stops` and `passes` add examples, and `"none"` among them removes the earlier ones. All are run again.
    A `pinned` rule comes first in every briefing.
    """
    meta: dict[str, object] = {} if pinned is None else {"pinned": pinned or None}
    if severity:
        meta["severity"] = arguments.choice("severity", severity, SEVERITIES)
    if failure_class:
        meta["failure_class"] = arguments.choice("failure class", failure_class, FAILURE_CLASSES)
    with _changing(memory, id) as found:
        outcome = _edit(
            memory, found, meta, rule=rule, guard=guard, stops=stops, passes=passes, action=action
        )
    edited = outcome.rule
    if edited.status == "active" and (edited.text, edited.guard) != (found.text, found.guard):
        others = clashes.find(memory.store, edited.project, edited.text, edited.guard)
        outcome = outcome._replace(
            clashes=[each for each in (*others.loosened, *others.doubtful) if each.id != edited.id]
        )
    return describe(memory, outcome, replay=edited.guard != found.guard)


def corrections_promote(memory: Memory, id: str) -> Correction:
    """Make a rule global. It keeps its id and counts, and supersedes its twins in other projects."""
    with _changing(memory, id) as rule:
        if rule.project == layout.GLOBAL:
            return describe(memory, writer.Outcome(rule, "unchanged"))
        moved = writer.move(memory.store, _edit(memory, rule).rule, layout.GLOBAL)
        return describe(memory, _activate(memory, moved)._replace(change=""))


def statement_of(
    memory: Memory, text: str, source: str, *, guard: GuardInput, stops: ExamplesInput, passes: ExamplesInput
) -> writer.Statement:
    """A caller's arguments, checked, with the scope that the words give."""
    words = arguments.text("rule", text, limit=rulefile.MAX_RULE)
    examples = Examples.parse(stops, passes, memory.place.top)
    return writer.Statement(
        text=with_folders(without_everywhere(words), memory.place.top) or words,
        source=source,
        guard=Guard.parse(guard) if guard and guard != NONE else None,
        everywhere=is_everywhere(words),
        examples=None if examples.is_empty else examples,
        is_unguarded=guard == NONE,
    )


def guard_after_edit(store: Store, rule: Rule, text: str, given: GuardInput) -> rewording.Choice:
    if not given:
        return rewording.guard_after(store, rule, text)
    stated = None if given == NONE else rulefile.completed(Guard.parse(given), text, store)
    return rewording.Choice(stated, is_compiled=False)


@contextmanager
def _changing(memory: Memory, rule_id: str) -> Iterator[Rule]:
    """The rule as it is under the write lock. What the block does is one change."""
    rulebook.find(memory, rule_id)  # Asked twice, since taking the lock would create the store.
    with changes.recording(memory):
        yield rulebook.find(memory, rule_id)


def _edit(
    memory: Memory,
    found: Rule,
    meta: Mapping[str, object] | None = None,
    *,
    rule: str | None = None,
    guard: GuardInput = None,
    stops: ExamplesInput = None,
    passes: ExamplesInput = None,
    action: str | None = None,
) -> writer.Outcome:
    """The user's edit, verified before anything is written."""
    store, record = memory.store, writer.read(memory.store, found)
    text = arguments.text("rule", rule, required=False, limit=rulefile.MAX_RULE) or found.text
    chosen = guard_after_edit(store, found, text, guard)
    if action and not chosen.guard:
        raise InputError(f"Rule {found.id} has no guard that could {action}. Give it one with --guard.")
    new = chosen.guard.with_action(action) if chosen.guard and action else chosen.guard

    fields: dict[str, object] = {"reviewed": "user", **(meta or {})}
    if guard or stops or passes or text != found.text or new != found.guard:
        examples = _edited_examples(record.meta, stops, passes, memory.place.top)
        # Examples outlast a guard that is removed, for the next one.
        verify(text, new, examples if new or stops else None)
        fields |= writer.example_fields(examples)
    if guard or new != found.guard or (text != found.text and not found.problem):
        fields |= writer.guard_fields(text, new, is_compiled=chosen.is_compiled and not action)
    if guard:
        fields["unguarded"] = guard == NONE or None
    if text != found.text and found.status == "candidate" and found.source not in IMPORTED:
        fields["said"] = found.said or found.text
    edited = writer.amend(store, found, fields, text=text)
    return writer.Outcome(edited, "edited", notes=[chosen.note] if chosen.note else [])


def _edited_examples(
    meta: Mapping[str, Any], stops: ExamplesInput, passes: ExamplesInput, top: str
) -> Examples:
    """An example that is given for one list leaves the other."""
    given = Examples.parse(stops, passes, top)
    stored = Examples.parse(
        None if NONE in given.stops else meta.get("stops"),
        None if NONE in given.passes else meta.get("passes"),
    )
    joined = stored.joined(given)
    to_passes = [each for each in given.passes if each not in given.stops]
    to_stops = [each for each in given.stops if each not in given.passes]
    return Examples(
        stops=[each for each in joined.stops if each not in (NONE, *to_passes)],
        passes=[each for each in joined.passes if each not in (NONE, *to_stops)],
    )


def _activate(memory: Memory, rule: Rule) -> writer.Outcome:
    """Make a rule active as it stands, in place of those that it ends."""
    found = statements.clashes_of(
        memory, rule.project, writer.Statement(rule.text, "user", replaces=rule.replaces), rule.guard, rule.id
    )
    if rule.status != "active":
        rule = writer.set_status(memory.store, rule, "active", session=None, replaces=None)
    return writer.take_precedence(memory.store, rule, found, "confirmed")


def _accept_ending(memory: Memory, proposal: Rule) -> Correction:
    """Confirming an agent's proposal to end a rule ends both."""
    writer.set_status(memory.store, proposal, "retracted", ": accepted")
    [ended, *_] = [corrections_retract(memory, rule_id, proposal.text) for rule_id in proposal.replaces]
    return ended


def _oldest_first(memory: Memory, ids: Sequence[str]) -> list[str]:
    """The full ids of these rules."""
    rules = [rulebook.find(memory, each) for each in arguments.texts("id", ids)]
    if not rules:
        raise InputError("Give at least one id.")
    return list(dict.fromkeys(rule.id for rule in sorted(rules, key=lambda rule: rule.created)))
