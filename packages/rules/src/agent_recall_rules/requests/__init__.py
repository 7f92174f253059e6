"""Tells whether a prompt explicitly asks for what a guard forbids."""

from functools import lru_cache
from typing import TYPE_CHECKING

from agent_recall_core.text.tokens import words
from agent_recall_rules.guards.guard import Guard
from agent_recall_rules.requests.clauses import read_clauses
from agent_recall_rules.requests.synonyms import EDGE, FILLER, RUNS, has_chinese, meanings, stem

if TYPE_CHECKING:
    from agent_recall_rules.guards.check import Check


def is_requested(guard: Guard, prompt: str) -> bool:
    """True for "go ahead and force push" or "skip the tests"; not for a ban, complaint or question."""
    return guard.action != "remind" and any(_lifts(check, prompt) for check in guard.checks)


def _lifts(check: "Check", prompt: str) -> bool:
    # Most prompts concern no guard, so what judges them is imported last.
    if "without_running" in check or "without_changing" in check:
        if not any(clause.terms("against") for clause in read_clauses(prompt)):
            return False
        from agent_recall_rules.requests.waivers import waives_step

        return waives_step(check, prompt)
    if "changed" in check or "reply" in check:
        return False  # To ask for the edit or the command is not to ask for the rule to be broken.
    if not _shares_a_word(check, prompt):
        return False
    if "message" in check:
        from agent_recall_rules.requests.waivers import dictates_message

        return dictates_message(check, prompt)
    from agent_recall_rules.requests.matching import asks_for

    return asks_for(check, prompt)


def _shares_a_word(check: "Check", prompt: str) -> bool:
    said, written = _said(prompt), str([*check.values()]).lower()
    if said is None:
        return True
    return any(word in written for word in said) and not said.isdisjoint(map(stem, words(written)))


@lru_cache(maxsize=2)
def _said(prompt: str) -> set[str] | None:
    """The telling words of a prompt, or None if it has to be glossed to tell."""
    typed = prompt if len(prompt) <= 2 * EDGE else f"{prompt[:EDGE]} {prompt[-EDGE:]}"
    if has_chinese(typed):
        return None
    said = [stem(word) for word in (*typed.lower().split(), *words(typed.lower())) if word not in FILLER]
    # "No" is in many flags.
    return {stem(word) for word in words(" ".join(meanings(said)))} - FILLER - RUNS - {"no"}
