"""The rules in a briefing. They take all the room that the other layers leave."""

from collections import Counter
from collections.abc import Mapping, Sequence

from agent_recall_core.errors import StoreError
from agent_recall_core.layer.briefing import AGENTS_MARK, BriefingDraft
from agent_recall_core.layer.health import Health
from agent_recall_core.memory import Memory
from agent_recall_core.records import Event
from agent_recall_core.store import layout
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules import settings
from agent_recall_rules.ledger import SESSIONS, relevance, rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

_LONGEST_RULE = 300
# Their heading, and the count of those left out.
_FRAME = 80
_KEEPS_RECURRING = 3
_FILES_NAMED = 5
_CANDIDATES_WORTH_A_REVIEW = 3


def brief(memory: Memory, draft: BriefingDraft) -> None:
    every_rule = rulebook.in_scope(memory)
    rules = [rule for rule in in_force(every_rule) if rule.needs_showing]
    counts = rulebook.counts(memory.store, in_force(every_rule))
    _note_health(memory, draft.health, every_rule, counts)
    draft.update(unsettled=_unsettled_line(rules))

    pinned = [rule for rule in reversed(rules) if rule.is_pinned]
    ordered = [*pinned, *relevance.bearing_on(rules, draft.task)[:3], *rulebook.by_importance(rules, counts)]
    ordered = list({rule.id: rule for rule in ordered}.values())
    shown = _fit_rules(ordered, draft.room() - _FRAME)
    left_out = {"rules": len(ordered) - len(shown)} if len(shown) < len(ordered) else {}
    draft.update(
        rules=[one_line(rule.text, _LONGEST_RULE) for rule in shown],
        recorded_by_agent=[one_line(rule.text, _LONGEST_RULE) for rule in shown if rule.is_agents_record],
        omitted=left_out | draft.parts["omitted"],
    )
    _count_as_shown(memory, shown, draft.session)


def _note_health(
    memory: Memory, health: Health, rules: Sequence[Rule], counts: Mapping[str, Counter[str]]
) -> None:
    active, index, chosen = in_force(rules), memory.store.index, settings.of(memory)
    if minutes := settings.minutes_paused(memory.store.root, memory.project):
        health.states.append(f"the user has paused guards and capture for {count(minutes, 'more minute')}")
    health.damaged |= {rule.path for rule in rules if rule.problem}
    if chosen.problem:
        health.damaged.add(layout.CONFIG)
    if recurring := sum(counts[rule.id]["recurred"] >= _KEEPS_RECURRING for rule in active):
        health.reminders.append(f"{count(recurring, 'rule')} broken again and again (`agent-recall stats`)")
    candidates = [rule for rule in rules if rule.is_live and rule.status == "candidate"]
    waiting = sum(not (rule.session or rule.is_from_instructions) for rule in candidates)
    if waiting >= _CANDIDATES_WORTH_A_REVIEW or any(rule.is_live and rule.replaces for rule in rules):
        health.reminders.append(f"{count(waiting, 'candidate rule')} (`agent-recall corrections review`)")
    if active and 0 < chosen.reflect_every <= index.count_since_last(SESSIONS, "reflected"):
        health.reminders.append("a reflection is due (`agent-recall reflect`)")


def _unsettled_line(rules: Sequence[Rule]) -> str:
    """A file that was written by hand is named, since its words may have given a guard before."""
    lacking = [rule for rule in rules if rule.lacks_a_guard]
    if not lacking:
        return ""
    by_hand = [rule for rule in lacking if rule.guard_origin == "words"]
    named = []
    for rule in by_hand[:_FILES_NAMED]:
        named.append(f'{one_line(rule.path.rpartition("/")[2], 50)} ("{one_line(rule.text, 40)}")')
    if len(by_hand) > _FILES_NAMED:
        named.append("more")
    among = f", among them {', '.join(named)}" if named else ""
    return f"{count(len(lacking), 'rule')} without a guard{among}. The user can settle that with /arrules."


def _fit_rules(rules: list[Rule], characters: int) -> list[Rule]:
    """As many as fit, taken in the order given. The pinned come first, then those that nothing enforces."""
    fitting = []
    for rule in rules:
        mark = AGENTS_MARK if rule.is_agents_record else ""
        size = len(f"\n- {one_line(rule.text, _LONGEST_RULE)}{mark}")
        if size <= characters:
            characters -= size
            fitting.append(rule)
    return sorted(fitting, key=lambda rule: (not rule.is_pinned, rule.is_enforced))


def _count_as_shown(memory: Memory, rules: list[Rule], session: str) -> None:
    project = memory.project
    events = [Event.of("shown", rule.id, project, session, session) for rule in rules]
    try:
        if events:
            memory.store.log([*events, Event.of("started", SESSIONS, memory.project, session, session)])
    except StoreError as error:  # A read-only store can still brief.
        memory.store.report("counting", error)
