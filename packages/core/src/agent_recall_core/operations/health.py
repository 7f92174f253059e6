"""The one line in a briefing that says what needs attention."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence

from agent_recall_core.memory import Memory
from agent_recall_core.operations import identity
from agent_recall_core.store import conflicts, failures, layout, pause
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.ledger.rule import Rule, in_force

SESSIONS = "sessions"
"""The subject of the `started` and `reflected` events."""
_KEEPS_RECURRING = 3
_QUOTED = 65
"""Characters of each side of a conflict, so that the line still has room for the command."""
_FILES_NAMED = 5
_CANDIDATES_WORTH_A_REVIEW = 3


def unsettled_line(rules: Sequence[Rule]) -> str:
    """A file that was written by hand is named, since its words may have given a guard before."""
    lacking = [rule for rule in rules if rule.lacks_a_guard]
    if not lacking:
        return ""
    by_hand = [rule for rule in lacking if rule.guard_origin == "words"]
    named = [
        f'{one_line(rule.path.rpartition("/")[2], 50)} ("{one_line(rule.text, 40)}")' for rule in by_hand
    ]
    named = [*named[:_FILES_NAMED], *["more"] * (len(named) > _FILES_NAMED)]
    among = f", among them {', '.join(named)}" if named else ""
    return f"{count(len(lacking), 'rule')} without a guard{among}. The user can settle that with /arrules."


def health_line(memory: Memory, rules: Sequence[Rule], counts: Mapping[str, Counter[str]]) -> str:
    """Empty when all is well."""
    index, settings, active = memory.store.index, memory.settings, in_force(rules)
    notes = []
    if minutes := pause.minutes_left(memory.store.root, memory.project):
        notes.append(f"the user has paused guards and capture for {count(minutes, 'more minute')}")
    faults = []
    if failed := failures.recent(memory.store.root):
        faults.append(
            f"{count(len(failed), 'failure')} this week, the last in {one_line(failed[-1].source, 40)}"
        )
    damaged = {path for path, message in index.problems() if message != conflicts.OPEN}
    damaged |= {rule.path for rule in rules if rule.problem}
    if total := len(damaged) + bool(settings.problem):
        faults.append(f"{count(total, 'file')} with a problem")
    if os.path.isdir(memory.store.root) and not os.access(memory.store.root, os.W_OK):
        faults.append("the store is read-only, so nothing is saved")
    if faults:
        notes.append(f"{', '.join(faults)} (`agent-recall doctor`)")
    notes += _questions(memory, _QUOTED // 3 if faults else _QUOTED)
    if recurring := sum(counts[rule.id]["recurred"] >= _KEEPS_RECURRING for rule in active):
        notes.append(f"{count(recurring, 'rule')} broken again and again (`agent-recall stats`)")
    waiting = sum(rule.is_live and rule.status == "candidate" and not rule.session for rule in rules)
    if waiting >= _CANDIDATES_WORTH_A_REVIEW or any(rule.is_live and rule.replaces for rule in rules):
        notes.append(f"{count(waiting, 'candidate rule')} (`agent-recall corrections review`)")
    if active and 0 < settings.reflect_every <= index.count_since_last(SESSIONS, "reflected"):
        notes.append("a reflection is due (`agent-recall reflect`)")
    if not index.is_complete:
        notes.append("the index is still being built")
    return one_line("; ".join(notes), 260)


def _questions(memory: Memory, quoted: int) -> list[str]:
    """The first of those that only the user can answer. Two would not fit."""
    found = identity.questions(memory)
    if any(message == conflicts.OPEN for _, message in memory.store.index.problems()):
        from agent_recall_layers.sync.conflicts import open_conflicts

        ours = (memory.project, layout.GLOBAL)
        disputed = (
            each for each in open_conflicts(memory.store) if layout.project_of(each.record.path) in ours
        )
        found += [conflict.question(quoted) for conflict in disputed]
    return found if len(found) < 2 else [found[0], f"{len(found) - 1} more in `agent-recall doctor`"]
