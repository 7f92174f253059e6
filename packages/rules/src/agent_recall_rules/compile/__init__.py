"""Compiles a guard from the words of a rule.

Only plain forms compile, and what is banned must be understood whole: one unknown word, such as a qualifier
or a second negation, means no guard. No guard is far better than a wrong one.
"""

from agent_recall_core.errors import InputError
from agent_recall_rules.compile import alternatives, entries, places
from agent_recall_rules.compile.reading import Reading, read_rule
from agent_recall_rules.compile.recommendations import recommended
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.guard import Guard

__all__ = ["compile_guard", "recommended"]


def compile_guard(rule: str, vocabulary: Vocabulary | None = None) -> Guard | None:
    """The guard that the rule plainly calls for, or None."""
    reading = read_rule(rule, vocabulary or built_in())
    checks, action = _forbidden(reading)
    for place in _places(reading):
        checks = places.narrowed(checks, place)
    checks = alternatives.with_exceptions(checks, reading)
    checks = [alternatives.with_instead(check, reading) for check in entries.merged(checks)]
    try:
        return Guard.parse({"any": checks, "action": action}) if checks else None
    except InputError:  # A quotation too long, or too odd, to be a pattern
        return None


def _forbidden(reading: Reading) -> tuple[list[Check], str]:
    """A guard has one action, so where a rule both bans and asks, the ban is what is kept."""
    denied = [check for each in reading.sure if each.clause.stance != "ask" for check in each.banned]
    asked = [check for each in reading.sure if each.clause.stance == "ask" for check in each.banned]
    if any(each.clause.stance == "ask" and not each.clause.body for each in reading.sure):
        return denied + asked, "ask"  # "Don't push, ask me first."
    if asked and not denied:
        return asked, "ask"
    is_spelled_out = any(
        each.clause.is_contrast and (each.is_understood or len(each.clause.body) > 1)
        for each in reading.statements
    )
    for statement in reading.sure:
        if not is_spelled_out and not any(
            alternatives.overlap(a, b) for a in statement.implied for b in denied
        ):
            denied += statement.implied
    return denied, "deny"


def _places(reading: Reading) -> list[Check]:
    """A place that is said on its own holds for the whole rule, and that of a choice for its contrast."""
    found = [each.place for each in reading.statements if each.place]
    if any(each.banned and each.clause.stance == "ban" for each in reading.sure):
        wishes = [each.allowed for each in reading.statements if each.clause.stance == "want"]
        found += [wish.place for wish in wishes if wish and wish.place]
    return found
