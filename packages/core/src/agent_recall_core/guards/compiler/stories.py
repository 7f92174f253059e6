"""Compiles a rule that forbids by telling what went wrong, such as "git add -A swept up my notes"."""

from itertools import chain

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.choices import requirements
from agent_recall_core.guards.compiler.code import banned_code, smells
from agent_recall_core.guards.compiler.commands import banned_commands, dangling_actions, hazardous_commands
from agent_recall_core.guards.compiler.files import is_path
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.compiler.qualifiers import qualified
from agent_recall_core.guards.compiler.references import states_a_choice
from agent_recall_core.guards.compiler.services import tool_checks
from agent_recall_core.guards.language.clauses import Clause, condition, joined, with_place
from agent_recall_core.guards.language.cues import is_light, locate
from agent_recall_core.guards.language.stance import HARMS
from agent_recall_core.guards.language.words import Word, word_set

_HAZARDOUS_VERBS = word_set(
    "amend force update delete remove reset drop prune print skip kill clean stash format"
)
_DAILY_WORK = """commit|push|pull|merge|rebase|revert|stage|deploy|deployment|release|publish|build
    install|apply|migrate|delete|download|format|formatter|rollout|ship|seed|tag"""


def deplored(clauses: list[Clause]) -> list[Check]:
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
            is_blamed = clause.reports_harm or is_replaced or _has_a_successor(clause, later)
            found = shortcuts(clause.words) or (_culprit(clause.words) if is_blamed else [])
            found = found or (_harmful_action(clause.words) if clause.reports_harm else [])
            checks += qualified(found, with_place(clauses, position), joined(clauses))
        else:
            checks += smells(clause.words)
    return checks


def feared(clauses: list[Clause]) -> list[Check]:
    """For "Redis holds the sessions, a flush would hurt", whose point is in two clauses."""
    if any(clause.stance == "permit" or condition(clauses, at) for at, clause in enumerate(clauses)):
        return []
    context = joined(clauses)
    sour = [clause.words for clause in clauses if clause.reports_harm or clause.forbids]
    return [check for words in sour for check in dangling_actions(words, context)]


def _has_a_successor(clause: Clause, later: list[Clause]) -> bool:
    """True for "Time.now ignores the zone. Always use Time.current"."""
    wanted = [other.words for other in later if other.stance == "want"]
    old = _family(clause.words[:1])
    return any(old & _family([word]) and word.low != clause.words[0].low for word in chain(*wanted))


def _family(words: list[Word]) -> set[str]:
    return {word.low.partition(".")[0] for word in words if "." in word.low and not is_path(word)} - {""}


def _is_advice(clause: Clause) -> bool:
    """True for "amend when it is a typo", which names a hazard in order to recommend it."""
    is_imperative = (
        clause.words[0].low in _HAZARDOUS_VERBS
        and not clause.has("is|are|unwrap")
        and not clause.reports_harm
    )
    is_regulated = clause.has("take a|carry|get a|come with|justification|explain|is for|are for|only in")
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
    lead = words[: locate(words, HARMS).start or 1]
    is_a_variant = locate(lead[:1], "bare|plain")
    return (banned_code(lead) if len(lead) < 4 and not is_a_variant else []) or tool_checks(words)


def _harmful_action(words: list[Word]) -> list[Check]:
    """The subject of "release builds melt this laptop"."""
    lead = words[: locate(words, HARMS).start]
    if not 0 < len(lead) < 5 or spelled_commands(lead) or locate(words, "slow|flaky|flake|mess|last|you|i"):
        return []
    if locate(lead, "dependency|package|library|file|test"):  # too common to give up for one mishap
        return []
    checks = banned_commands(lead, lead)
    # One word, such as "deploys", may name the daily work that the complaint is about.
    is_specific = sum(not is_light(word) for word in lead) > 1 or not locate(lead, _DAILY_WORK)
    return checks if is_specific else []


def shortcuts(words: list[Word]) -> list[Check]:
    return hazardous_commands(words) or smells(words)
