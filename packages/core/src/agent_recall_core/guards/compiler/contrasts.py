"""Notices a rule that bans one sort of a thing and allows another, where no check tells them apart."""

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.compiler.bans import banned
from agent_recall_core.guards.compiler.code import banned_code, places
from agent_recall_core.guards.compiler.commands import PLAIN_MODIFIERS, banned_commands
from agent_recall_core.guards.compiler.files import CHANGES
from agent_recall_core.guards.language.clauses import Clause, joined
from agent_recall_core.guards.language.cues import DETERMINERS, is_light, locate
from agent_recall_core.guards.language.words import Word
from agent_recall_core.guards.vocabulary.tools import PROGRAMS, SUBCOMMANDS

_SUBJECTS = ("command", "code", "imports", "tool")
_VERBS = f"""{CHANGES}|add|create|write|read|open|put|pass|set|make|delete|remove|install|commit|print|view
    file|package"""
# Each word costs a compilation.
_MAX_WORDS = 16


def is_permitted_in_part(check: Check, clauses: list[Clause]) -> bool:
    """True for "never amend. Amending a typo is fine"."""
    if check.keys() & {"unless", "branch", "requires"} or check.keys() >= {"command", "text"}:
        return False
    permits = [clause.words for clause in clauses if _allows_something_unplaced(clause)]
    return any(
        key in check and allowed.get(key) == check.get(key)
        for words in permits
        for allowed in banned_commands(words, words) + banned_code(words)
        for key in _SUBJECTS
    )


def misses_the_contrast(words: list[Word], clauses: list[Clause]) -> bool:
    """True for "no public gists, private is ok": the rule turns on a word that changes no check."""
    if len(words) > _MAX_WORDS or not any(map(_allows_something_unplaced, clauses)):
        return False
    context = joined(clauses)
    checks = banned(words, context)
    return bool(checks) and any(
        _qualifies(words, position) and banned(words[:position] + words[position + 1 :], context) == checks
        for position in range(len(words))
    )


def _allows_something_unplaced(clause: Clause) -> bool:
    return clause.stance == "permit" and not places(clause.words)


def _qualifies(words: list[Word], position: int) -> bool:
    """Whether the word stands before a noun or after a preposition, and could be picking out some cases."""
    word = words[position]
    if (
        is_light(word)
        or word.is_chinese
        or word.low in PROGRAMS | SUBCOMMANDS
        or word.is_any(PLAIN_MODIFIERS)
    ):
        return False
    lead = [each for each in words[:position] if each.low not in DETERMINERS][-1:]
    is_placed = bool(locate(lead, "in|on|from|for|against|inside|under"))
    is_modifier = not all(map(is_light, words[position + 1 : position + 2]))
    return word.low.isalpha() and not locate([word], _VERBS) and (is_placed or is_modifier)
