"""Tells whether a prompt lets the agent leave out a step, or dictates a message, that a check insists on."""

import re

from agent_recall_core.text.tokens import keywords
from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.check import Check
from agent_recall_rules.guards.matching import is_violated
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.requests.clauses import Clause, Phrase, read_clauses
from agent_recall_rules.requests.orders import read_orders

# What people call a step, and the programs and scripts that do it.
_STEPS = {
    "test spec suite unit e2e": "test pytest jest vitest mocha rspec phpunit unittest tox nox playwright",
    "lint linter": "lint ruff eslint flake8 pylint biome clippy rubocop shellcheck yamllint vet checkstyle",
    "format formatter": "format fmt prettier black gofmt rustfmt biome isort",
    "type typecheck checker": "typecheck mypy pyright tsc",
    "build compile": "build compile tsc",
    "ci": "checks",
}
_ANY_STEP = "check full whole step entry rerun"
# The word before a step that is not to be run. "Don't touch the tests" leaves them to be run.
_BEFORE_A_RUN = word_set(
    """run running do doing skip skipping bypass omit forgo leave_out without no dont not need bother to with
    about for and or"""
)
_REPORTING = word_set("i ive it its the this there theres they he she ci")
_DENIALS_OF_FACT = word_set("is are isnt arent doesnt didnt wont cant has have")
_DICTATED = (
    r"""(?i)(?<!\S)(message|title|titled|subject|saying|as|-m):?\s+(?:is |of )?["'`“]([^\n"`”]+)["'`”]"""
)


def waives_step(check: Check, prompt: str) -> bool:
    """True for "skip the tests and commit" and "no need to update the changelog"."""
    for clause in filter(_gives_leave, read_clauses(prompt)):
        waived = [phrase for phrase in clause.phrases if phrase.stance == "against"]
        if not clause.has("waive"):  # "Tests aren't needed" gives leave, where "tests don't run" reports.
            waived = [phrase for phrase in waived if phrase.follows]
        unrun = [phrase for phrase in waived if not phrase.follows or phrase.follows in _BEFORE_A_RUN]
        if _name(unrun, check.get("without_running", [])) or _name(waived, check.get("without_changing", [])):
            return True
    return False


def dictates_message(check: Check, prompt: str) -> bool:
    """True for 'commit with the message "wip"', if the check would stop that message."""
    ordered = {word.lower() for order in read_orders(prompt) for word in order}
    if ordered.isdisjoint(("commit", "pr", "pull")):
        return False
    from shlex import quote

    for cue, message in re.findall(_DICTATED, prompt):
        commands = (f"git commit -m {quote(message)}", f"gh pr create --title {quote(message)}")
        if cue.lower() in ordered and any(
            is_violated(check, ToolCall("Bash", {"command": each})) for each in commands
        ):
            return True
    return False


def _gives_leave(clause: Clause) -> bool:
    if clause.has("did", "why", "told", "forgot", "suppose", "again"):
        return False
    if clause.has("question"):
        return clause.words[:2] in (["can", "you"], ["could", "you"])
    is_report = clause.words[0] in _REPORTING or not _DENIALS_OF_FACT.isdisjoint(clause.words)
    return clause.has("waive", "permit") or not is_report


def _name(phrases: list[Phrase], steps: list[str]) -> bool:
    """Whether one of the phrases is a name for one of the steps, and no more: "the failing test" is not."""
    if not (phrases and steps):
        return False
    names = set(keywords(" ".join(steps)))
    for called, programs in _STEPS.items():
        if not names.isdisjoint(keywords(programs)):
            names.update(keywords(called))
    harmless = set(keywords(_ANY_STEP))
    said = [set(phrase.terms) for phrase in phrases]
    return any(terms <= names | harmless and (terms & names or terms == {"check"}) for terms in said)
