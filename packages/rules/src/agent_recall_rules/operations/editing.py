"""What an editor of rules needs: a preview of an edit, and a check that nobody changed the rule meanwhile."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from agent_recall_core import arguments
from agent_recall_core.memory import Memory
from agent_recall_rules import content_hash
from agent_recall_rules.guards.examples import Example, Examples, show
from agent_recall_rules.guards.guard import STRICTEST_FIRST, Guard
from agent_recall_rules.ledger import rulebook, rulefile, writer
from agent_recall_rules.ledger.verification import contradiction
from agent_recall_rules.operations.corrections import GuardInput, guard_after_edit


@dataclass(frozen=True)
class Trial:
    example: str
    expected: str
    """`stops` or `passes`."""
    holds: bool


@dataclass(frozen=True)
class Draft:
    guard: dict[str, Any] | None
    guard_summary: str
    action: str | None
    """What `corrections_edit` must be given to save this guard."""
    old_summary: str
    guard_change: str
    """What becomes of the guard: `absent`, `added`, `removed`, `unchanged`, `changed`, `stricter`, `milder`;
    or `outlives`, if it stays under other words."""
    words_guard: dict[str, Any] | None
    """The guard that the words alone would give."""
    words_summary: str
    trials: list[Trial]
    contradiction: str
    """How the guard stops what the words ask for."""
    verdict: str
    """On the call, if one was given: `stops`, `passes`, or `depends` on the branch or on the files there."""
    looks_back: bool
    """Whether the guard goes by what the session has changed and run."""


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


def draft_edit(
    memory: Memory,
    id: str,
    *,
    rule: str | None = None,
    guard: GuardInput = None,
    action: str | None = None,
    stops: Sequence[Example] = (),
    passes: Sequence[Example] = (),
    call: Example | None = None,
) -> Draft:
    """Say what `corrections_edit` would make of the guard.

    New words never make a guard stricter: that takes an `action`, or a `guard` with an action of its own.
    """
    found = rulebook.find(memory, id)
    text = arguments.text("rule", rule, required=False, limit=rulefile.MAX_RULE) or found.text
    new = plain = guard_after_edit(memory.store, found, text, guard).guard
    if plain:
        new = plain.with_action(action or _action_of(plain, found.guard, is_typed=bool(guard)))
    from_words = rulefile.compile_from(text, memory.store)
    top = memory.place.top
    return Draft(
        guard=new.to_data() if new else None,
        guard_summary=new.describe() if new else "",
        action=new.action if new and new != plain else None,
        old_summary=found.guard_summary,
        guard_change=_guard_change(found.guard, new, is_reworded=text != found.text),
        words_guard=from_words.to_data() if from_words else None,
        words_summary=from_words.describe() if from_words else "",
        trials=_trials(new, Examples.parse(stops, passes, top)) if new else [],
        contradiction=contradiction(text, new) if new else "",
        verdict=_verdict(new, Examples.parse([call], [call], top)) if call else "",
        looks_back=bool(new and new.history_checks),
    )


def _action_of(new: Guard, old: Guard | None, *, is_typed: bool) -> str:
    """`deny` is what a guard does unless it says otherwise, so typing one shows no wish for it."""
    if old is None or (is_typed and new.action != "deny"):
        return new.action
    return max(old.action, new.action, key=STRICTEST_FIRST.index)


def _guard_change(old: Guard | None, new: Guard | None, *, is_reworded: bool) -> str:
    if old is None:
        return "added" if new else "absent"
    if new is None:
        return "removed"
    if new.action != old.action:
        is_stricter = STRICTEST_FIRST.index(new.action) < STRICTEST_FIRST.index(old.action)
        return "stricter" if is_stricter else "milder"
    if new.checks != old.checks:
        return "changed"
    return "outlives" if is_reworded else "unchanged"


def _trials(guard: Guard, examples: Examples) -> list[Trial]:
    held = examples.held_by(guard)
    return [
        *(Trial(show(each), "stops", each in held.stops) for each in examples.stops),
        *(Trial(show(each), "passes", each in held.passes) for each in examples.passes),
    ]


def _verdict(guard: Guard | None, call: Examples) -> str:
    """`call` has it in both lists."""
    held = call.held_by(guard) if guard else Examples()
    if not held.stops:
        return "passes"
    is_only_at_the_end = guard is not None and guard.checks_the_turn
    return "depends" if held.passes and not is_only_at_the_end else "stops"
