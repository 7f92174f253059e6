"""The rules that need someone's look, and why."""

from agent_recall_core.memory import Store
from agent_recall_rules.ledger import rulefile, writer
from agent_recall_rules.ledger.rule import TYPED, Rule

REASONS = {
    "unconfirmed": "it was made active without anyone's yes, and would not be today",
    "old_guard": "its guard was compiled by an earlier version, and its words would not give it today",
    "no_guard": "it has no guard",
    "instruction": "it is a candidate from an instruction file, and its words give no guard",
}


def reason(store: Store, rule: Rule) -> str:
    """One of REASONS for an active rule of the user's own or a candidate from an instruction file, or ""."""
    if rule.status == "candidate":
        return "instruction" if rule.is_live and rule.is_from_instructions and not rule.guard else ""
    if is_unconfirmed(store, rule):
        return "unconfirmed"
    return "old_guard" if has_old_guard(store, rule) else "no_guard" if rule.lacks_a_guard else ""


def has_old_guard(store: Store, rule: Rule) -> bool:
    from agent_recall_rules.guards.breadth import covers

    if (
        rule.status != "active"
        or rule.guard is None
        or rule.guard_origin != "compiled"
        or rule.reviewed == "user"
    ):
        return False
    today = rulefile.compile_from(rule.text, store)
    return today is None or not covers(today, rule.guard)


def is_unconfirmed(store: Store, rule: Rule) -> bool:
    from agent_recall_core.types.detection import PromptContext

    if rule.status != "active" or rule.source not in (*TYPED, "check") or rule.reviewed or rule.said:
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
