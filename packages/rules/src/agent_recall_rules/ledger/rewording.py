"""What becomes of a guard when the user changes its rule's words. It never changes unannounced."""

from typing import NamedTuple

from agent_recall_core.memory import Store
from agent_recall_core.text.tokens import keywords
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.ledger import rulefile
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.ledger.verification import contradiction


class Choice(NamedTuple):
    guard: Guard | None
    is_compiled: bool
    note: str = ""


def guard_after(store: Store, rule: Rule, text: str) -> Choice:
    """A guard that came from the old words follows the new ones. One that someone wrote stays."""
    old = rule.guard
    if rule.guard_origin == "declined" or (text == rule.text and (old or rule.status == "active")):
        return Choice(old, is_compiled=rule.guard_origin in ("compiled", "words"))
    fresh = rulefile.compile_from(text, store)
    if old is None:
        return Choice(None if rule.problem else fresh, is_compiled=True)

    from_old_words = rulefile.compile_from(rule.text, store)
    was_compiled = rule.guard_origin != "stated" or (from_old_words and from_old_words.checks == old.checks)
    still_fits = _keeps_subject(old, rule.text, text) and not contradiction(text, old)
    if fresh and (was_compiled or not still_fits):
        was_set = old.action != from_old_words.action if from_old_words else old.action in ("warn", "remind")
        new = fresh.with_action(old.action) if was_set else fresh
        note = "" if new == old else f"The guard follows the new words. It used to be: {old.describe()}."
        return Choice(new, is_compiled=not was_set, note=note)
    if still_fits or not was_compiled:
        return Choice(old, is_compiled=False, note="The guard stays as it was. `--guard` changes it.")
    return Choice(
        None, is_compiled=True, note=f"The new words give no guard, so this one is gone: {old.describe()}."
    )


def _keeps_subject(guard: Guard, old_text: str, new_text: str) -> bool:
    """Whether the words that tied the rule to its guard are still there."""
    named = set(keywords(guard.describe())) - set(keywords("denies asks before warns about"))
    return named.intersection(keywords(old_text)) <= set(keywords(new_text))
