"""`corrections unsettled`: the rules that need someone's look, and why."""

from dataclasses import dataclass

from agent_recall_core.memory import Memory, Store
from agent_recall_core.results import Result
from agent_recall_core.text.lines import one_line
from agent_recall_core.types.detection import PromptContext
from agent_recall_rules.guards.breadth import covers
from agent_recall_rules.guards.teaching import GUARD_FORMAT
from agent_recall_rules.ledger import rulebook, rulefile, writer
from agent_recall_rules.ledger.rule import TYPED, Rule, in_force

_REASONS = {
    "unconfirmed": "it was made active without anyone's yes, and would not be today",
    "old_guard": "its guard was compiled by an earlier version, and its words would not give it today",
    "no_guard": "it has no guard",
    "instruction": "it is a candidate from an instruction file, and its words give no guard",
}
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
        for reason, meaning in _REASONS.items():
            if group := [each for each in shown if each.reason == reason]:
                lines.append(f"{reason}: {meaning}")
            for each in group:
                guard = f" ({each.guard_summary})" if each.guard_summary else ""
                lines.append(f"  [{each.id}] {one_line(each.rule, 400)}{guard}")
        if left := len(self.rules) - len(shown):
            lines.append(f"And {left} more, which are listed once these are settled.")
        return "\n".join([*lines, "", GUARD_FORMAT])


def corrections_unsettled(memory: Memory, *, all_projects: bool = False) -> Unsettled:
    """List the active rules that lack a guard, have one from an earlier compiler, or never got a yes.

    After them come the candidates from instruction files that have no guard.
    """
    loaded = rulebook.in_scope(memory, all_projects)
    binding = {rule.id for rule in in_force(loaded)}
    found = []
    for rule in loaded:
        is_relevant = all_projects or rule.id in binding or rule.status == "candidate"
        if is_relevant and (why := reason(memory.store, rule)):
            found.append(UnsettledRule(rule.id, rule.text, why, rule.guard_summary, rule.scope))
    return Unsettled(sorted(found, key=lambda each: list(_REASONS).index(each.reason)))


def reason(store: Store, rule: Rule) -> str:
    """Why an active rule of the user's own, or a candidate from an instruction file, needs a look; or ""."""
    if rule.status == "candidate":
        return "instruction" if rule.is_live and rule.is_from_instructions and not rule.guard else ""
    if rule.status != "active":
        return ""
    if _is_unconfirmed(store, rule):
        return "unconfirmed"
    return "old_guard" if has_old_guard(store, rule) else "no_guard" if rule.lacks_a_guard else ""


def has_old_guard(store: Store, rule: Rule) -> bool:
    if rule.guard is None or rule.guard_origin != "compiled" or rule.reviewed == "user":
        return False
    today = rulefile.compile_from(rule.text, store)
    return today is None or not covers(today, rule.guard)


def _is_unconfirmed(store: Store, rule: Rule) -> bool:
    if rule.source not in (*TYPED, "check") or rule.reviewed or rule.said:
        return False
    if rule.guard_origin == "stated" or _was_confirmed(store, rule):
        return False
    found = store.plugins.first("detect_corrections", prompt=rule.text, context=PromptContext())
    return not any(detection.clear for detection in found or ())


def _was_confirmed(store: Store, rule: Rule) -> bool:
    """A candidate that became active before it was ever repeated was confirmed by someone."""
    history = writer.read(store, rule).items("history")
    activated = [line.partition(" ")[0] for line in history if line.endswith(" active")]
    if not activated:
        return False
    store.index.refresh_counts()
    return all(event.at > activated[0] for event in store.index.events([rule.id], ["confirmed"]))
