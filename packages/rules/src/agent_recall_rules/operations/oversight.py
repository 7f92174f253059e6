"""The user's view of enforcement: which rules need a look, and a pause."""

from dataclasses import dataclass

from agent_recall_core import arguments
from agent_recall_core.errors import InputError
from agent_recall_core.memory import Memory
from agent_recall_core.results import Result
from agent_recall_core.store import pause as pauses
from agent_recall_core.text.lines import count, one_line
from agent_recall_rules.guards.teaching import GUARD_FORMAT
from agent_recall_rules.ledger import rulebook, unsettled
from agent_recall_rules.ledger.rule import in_force

_LONGEST_PAUSE = 7 * 24 * 60
_MOST_ON_CARD = 40


@dataclass(frozen=True)
class UnsettledRule:
    id: str
    rule: str
    reason: str
    """`no_guard`, `old_guard`, `unconfirmed` or `instruction`."""
    guard_summary: str
    scope: str


@dataclass(frozen=True)
class Unsettled(Result):
    rules: list[UnsettledRule]

    def card(self) -> str:
        if not self.rules:
            return "Every rule is settled."
        lines = []
        shown = self.rules[:_MOST_ON_CARD]
        for reason, meaning in unsettled.REASONS.items():
            if group := [each for each in shown if each.reason == reason]:
                lines.append(f"{reason}: {meaning}")
            for each in group:
                guard = f" ({each.guard_summary})" if each.guard_summary else ""
                lines.append(f"  [{each.id}] {one_line(each.rule, 400)}{guard}")
        if left := len(self.rules) - len(shown):
            lines.append(f"And {left} more, which are listed once these are settled.")
        return "\n".join([*lines, "", GUARD_FORMAT])


@dataclass(frozen=True)
class Pause(Result):
    project: str
    minutes: int
    """How long the pause lasts; 0 once it has ended."""

    def card(self) -> str:
        if not self.minutes:
            return f"Guards and capture are no longer paused in {self.project}."
        return (
            f"No guards and no capture in {self.project} for {count(self.minutes, 'minute')}. "
            "To end that sooner: agent-recall pause --off"
        )


def corrections_unsettled(memory: Memory, *, all_projects: bool = False) -> Unsettled:
    """List the active rules that lack a guard, have one from an earlier compiler, or never got a yes.

    After them come the candidates from instruction files that have no guard.
    """
    loaded = rulebook.in_scope(memory, all_projects)
    relevant = {rule.id for rule in in_force(loaded)}
    relevant |= {rule.id for rule in loaded if rule.status == "candidate"}
    reasons = [
        (rule, unsettled.reason(memory.store, rule)) for rule in loaded if all_projects or rule.id in relevant
    ]
    order = list(unsettled.REASONS)
    return Unsettled(
        [
            UnsettledRule(rule.id, rule.text, why, rule.guard.describe() if rule.guard else "", rule.scope)
            for rule, why in sorted(
                (pair for pair in reasons if pair[1]), key=lambda pair: order.index(pair[1])
            )
        ]
    )


def pause(memory: Memory, minutes: int = 60, *, off: bool = False) -> Pause:
    """Check no guard and capture nothing in this project for a while; or with `off`, end that."""
    if off:
        pauses.end(memory.store.root, memory.project)
        return Pause(memory.project, 0)
    if arguments.positive("number of minutes", minutes) > _LONGEST_PAUSE:
        raise InputError("A pause lasts a week at most. For longer, use `agent-recall config guards off`.")
    with memory.writing():
        pauses.start(memory.store.root, memory.project, minutes)
    return Pause(memory.project, minutes)
