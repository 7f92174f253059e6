"""Compiles a guard from the words of a rule. No guard is better than a wrong one."""

from agent_recall_core.errors import InputError
from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.alternatives import with_alternatives
from agent_recall_core.guards.compiler.bans import LOOKING, banned, tool_checks
from agent_recall_core.guards.compiler.choices import conventional, demanded, requirements, runner
from agent_recall_core.guards.compiler.code import banned_code, smells
from agent_recall_core.guards.compiler.commands import completed_actions, hazardous_commands
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.compiler.references import readings, states_a_choice
from agent_recall_core.guards.guard import Guard
from agent_recall_core.guards.language.clauses import Clause, condition, joined, read_clauses
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.stance import HARMS
from agent_recall_core.guards.language.words import Word, word_set

# The moments at which a shortcut tempts. A rule that names one holds at other times too.
_TEMPTATIONS = """fail|stuck|error|debug|complain|reject|red|conflict|break|block|denied|flaky|hang|slow|busy
    must|need|have to|want|ignore|gitignored|wrong|mistake|in use|taken|before dont|when dont"""


_HAZARDOUS_VERBS = word_set(
    "amend force update delete remove reset drop prune print skip kill clean stash format"
)


def compile_guard(rule: str) -> Guard | None:
    """The guard that the rule clearly calls for, or None."""
    clauses = read_clauses(rule)
    if any(clause.stance == "permit" and clause.has("scrap what|forget what|lift ban") for clause in clauses):
        return None
    bans = _forbidden(clauses) or _deplored(clauses)
    checks = [with_alternatives(check, clauses) for check in bans] or _demanded(clauses)
    if checks == bans and any(clause.has("except") and clause.stance == "permit" for clause in clauses):
        return None  # an exception that no guard can hold
    unique = [check for position, check in enumerate(checks) if check not in checks[:position]]
    asks = any(clause.stance == "ask" and not clause.has("if you|instead|for") for clause in clauses)
    try:
        return Guard.parse({"any": unique, "action": "ask" if asks else "deny"}) if unique else None
    except InputError:  # a quotation too long, or too odd, to be a pattern
        return None


def _forbidden(clauses: list[Clause]) -> list[Check]:
    context = joined(clauses)
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        # After a ban that is understood, "that isn't for you to do" only repeats it.
        if clause.forbids and not (checks and all(map(is_light, clause.words))):
            checks += _compile_ban(clauses, position, context)
    return checks


def _compile_ban(clauses: list[Clause], position: int, context: list[Word]) -> list[Check]:
    words = clauses[position].words
    if clauses[position].has("without|unless") and (required := requirements(words)):
        return required
    if clauses[position].has("outside|on host|locally") and (required := runner(context)):
        return required
    if hinge := condition(clauses, position):
        is_temptation = locate(hinge, _TEMPTATIONS) and not locate(hinge, "unless|until")
        return (banned(words, context) or _shortcuts(words)) if is_temptation and _shortcuts(words) else []
    earlier = [word for clause in clauses[:position] for word in clause.words]
    if completed := completed_actions(words, earlier):
        return completed
    found = (banned(reading, context) for reading in readings(clauses, position))
    return next(filter(None, found), []) or completed_actions(words, context)


def _deplored(clauses: list[Clause]) -> list[Check]:
    """ "git add -A swept up my notes" forbids by telling what went wrong."""
    if any(condition(clauses, position) for position, clause in enumerate(clauses) if clause.forbids):
        return []
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        if clause.stance != "neutral" or states_a_choice(clause) or _is_advice(clause):
            continue
        later = clauses[position + 1 :]
        is_sour = clause.reports_harm or any(other.forbids or other.reports_harm for other in later)
        is_replaced = any(other.has("stick to|instead$") for other in later)
        if clause.has("without|unless"):
            checks += requirements(clause.words) if is_sour or later else []
        elif is_sour or later or clause.is_complaint:
            checks += _shortcuts(clause.words) or (
                _culprit(clause.words) if clause.reports_harm or is_replaced else []
            )
        else:
            checks += smells(clause.words)
    return checks


def _is_advice(clause: Clause) -> bool:
    """True for "amend when it is a typo", which names a hazard in order to recommend it."""
    is_imperative = (
        clause.words[0].low in _HAZARDOUS_VERBS and not clause.has("is|are") and not clause.reports_harm
    )
    is_regulated = clause.has("take a|carry|get a|come with|justification|explain")
    return (
        is_imperative
        or is_regulated
        or (clause.has("if|when|first|before|after") and not clause.has("if i see|if i find"))
    )


def _culprit(words: list[Word]) -> list[Check]:
    """The subject of "DateTime.Now bit us"."""
    subject = [
        command for command in spelled_commands(words) if not command.span.start and not command.is_bare
    ]
    if locate(words, "slow|forever|flaky|flake|hangs"):  # a nuisance, which is often lived with
        return []
    if subject:
        return [{"command": subject[0].patterns}]
    lead = words[: locate(words, HARMS).start]
    return (banned_code(lead) if 0 < len(lead) < 4 else []) or tool_checks(words)


def _shortcuts(words: list[Word]) -> list[Check]:
    return hazardous_commands(words) or smells(words)


def _demanded(clauses: list[Clause]) -> list[Check]:
    if any(clause.stance == "permit" and clause.has("too|also|either|as well") for clause in clauses):
        return []
    checks: list[Check] = []
    for position, clause in enumerate(clauses):
        if condition(clauses, position) or clause.reports_harm:
            continue
        if clause.stance == "want" or states_a_choice(clause) or clause.has(LOOKING):
            checks += demanded(clause.words, joined(clauses))
        elif clause.stance == "neutral" and not clause.is_complaint:
            checks += conventional(clause.words)
    return checks
