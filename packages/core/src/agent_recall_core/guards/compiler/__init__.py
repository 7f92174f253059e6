"""Compiles a guard from the words of a rule. No guard is better than a wrong one."""

from functools import partial

from agent_recall_core.errors import InputError
from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.alternatives import with_alternatives
from agent_recall_core.guards.compiler.bans import banned
from agent_recall_core.guards.compiler.choices import conventional, demanded, requirements, runner
from agent_recall_core.guards.compiler.commands import completed_actions
from agent_recall_core.guards.compiler.contrasts import is_permitted_in_part, misses_the_contrast
from agent_recall_core.guards.compiler.hints import hinted
from agent_recall_core.guards.compiler.limits import limited
from agent_recall_core.guards.compiler.qualifiers import qualified
from agent_recall_core.guards.compiler.references import readings, states_a_choice, wishes
from agent_recall_core.guards.compiler.stories import deplored, feared, shortcuts
from agent_recall_core.guards.compiler.tails import heed_tail
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import (
    MAX_RULE_LENGTH,
    Clause,
    condition,
    joined,
    read_clauses,
    with_place,
)
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.stance import LOOKING, UNCHANGING
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary import Vocabulary

# The moments at which a shortcut tempts. A rule that names one holds at other times too.
_TEMPTATIONS = """fail|stuck|error|debug|complain|reject|red|conflict|break|block|denied|flaky|hang|slow|busy
    must|need|have to|want|ignore|gitignored|wrong|mistake|in use|taken|before dont|when dont"""


def compile_guard(rule: str, vocabulary: Vocabulary | None = None) -> Guard | None:
    """The guard that the rule clearly calls for, or None."""
    if any("\u3041" <= sign <= "\u30fa" for sign in rule[:MAX_RULE_LENGTH]):
        return None  # Japanese shares characters with Chinese, but negates after the noun
    clauses = read_clauses(rule)
    if any(clause.stance == "permit" and clause.has("scrap what|forget what|lift ban") for clause in clauses):
        return None
    bans = _forbidden(clauses) or deplored(clauses)
    found = bans or _demanded(clauses) or limited(clauses) or hinted(clauses) or feared(clauses)
    has_exception = any(clause.has("except") and clause.stance == "permit" for clause in clauses)
    checks = [with_alternatives(check, clauses) for check in found] if bans or has_exception else found
    if has_exception and not any(map(_is_narrower, checks, found)):
        return None  # an exception that no guard can hold
    checks = [check for check in checks if not is_permitted_in_part(check, clauses)]
    checks += _chosen_besides(checks, clauses) if bans else []
    unique = [check for position, check in enumerate(checks) if check not in checks[:position]]
    asks = any(clause.stance == "ask" and not clause.has("if you|instead|for") for clause in clauses)
    try:
        return Guard.parse({"any": unique, "action": "ask" if asks else "deny"}) if unique else None
    except InputError:  # a quotation too long, or too odd, to be a pattern
        return None


def _chosen_besides(bans: list[Check], clauses: list[Clause]) -> list[Check]:
    """The first half of "use uv, and never touch vendor/", and of "sign off commits, and never push"."""
    is_about_files = all(check.keys() <= {"paths", "access", "instead"} for check in bans)
    commands = [check for check in _demanded(clauses) if "command" in check]
    return [check for check in commands if is_about_files or "requires" in check]


def _is_narrower(check: Check, before: Check) -> bool:
    return {**check, "instead": []} != {**before, "instead": []}


def _forbidden(clauses: list[Clause]) -> list[Check]:
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        # After a ban that is understood, "that isn't for you to do" only repeats it.
        if clause.forbids and not (checks and all(map(is_light, clause.words))):
            checks += heed_tail(clause.words, partial(_compile_as, clauses, position))
    return checks


def _compile_as(clauses: list[Clause], position: int, words: list[Word]) -> list[Check]:
    """The checks for a ban, were it in these words."""
    clauses = [*clauses[:position], clauses[position].reworded(words), *clauses[position + 1 :]]
    context = joined(clauses)
    return qualified(_compile_ban(clauses, position, context), with_place(clauses, position), context)


def _compile_ban(clauses: list[Clause], position: int, context: list[Word]) -> list[Check]:
    words = clauses[position].words
    if misses_the_contrast(words, clauses):
        return []
    if clauses[position].has("without|unless") and (required := requirements(words)):
        return required
    if clauses[position].has("outside|on host|locally") and (required := runner(context)):
        return required
    if hinge := condition(clauses, position):
        is_temptation = locate(hinge, _TEMPTATIONS) and not locate(hinge, "unless|until")
        return _despite_temptation(words, context) if is_temptation else []
    earlier = [word for clause in clauses[:position] for word in clause.words]
    if completed := completed_actions(words, earlier):
        return completed
    found = (banned(reading, context) for reading in readings(clauses, position))
    return next(filter(None, found), []) or completed_actions(words, context)


def _despite_temptation(words: list[Word], context: list[Word]) -> list[Check]:
    known = shortcuts(words)
    is_firm = known or locate(words, f"{UNCHANGING}|delete test")
    return (banned(words, context) or known) if is_firm else []


def _demanded(clauses: list[Clause]) -> list[Check]:
    if any(clause.stance == "permit" and clause.has("too|also|either|as well") for clause in clauses):
        return []
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        if condition(clauses, position) or clause.reports_harm:
            continue
        own, context = with_place(clauses, position), joined(clauses)
        if clause.stance == "want" or states_a_choice(clause) or clause.has(LOOKING):
            found = (demanded(words, context) for words in wishes(clauses, position))
            checks += qualified(next(filter(None, found), []), own, context)
        elif clause.stance == "neutral" and not clause.is_complaint:
            checks += qualified(conventional(clause.words, is_wanted=False), own, context)
    return checks
