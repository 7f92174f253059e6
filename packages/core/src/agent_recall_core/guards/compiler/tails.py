"""Deals with the end of a ban that changed no check, such as the "in parallel" of "no pytest in parallel"."""

from collections.abc import Callable
from itertools import takewhile

from agent_recall_core.guards.check import Check
from agent_recall_core.guards.language.cues import NEGATIONS, PURPOSES, is_light, locate
from agent_recall_core.guards.language.words import Word, word_set

_OPENERS = word_set("in on for to with against into from past that where inside under")
_ENDS = word_set("or and nor like even just unless until without before after when while if is are")
_AIMED = ("on", "against", "into")
# These say where or why the thing is usually done, and so leave out no case.
_UNRESTRICTIVE = PURPOSES | word_set(
    """file source script test commit diff pr review production library application app module crate program
    git github remote origin branch main master machine laptop box host system server terminal shell command
    session task end behalf npm pypi registry team python typescript ts javascript js java kotlin swift rust
    c c++ c# ruby php css sql html react vue bash debug log output print install package dependency search
    read write edit wait date http request style state format lint error problem issue warning conflict
    message comment docs chat reply response new whole entire cluster database disk root type green build
    resolve skip bypass dodge shut clean field function import subprocess sync manage name book
    suite workstation computer body image everything feature subagent catch block empty frontend
    checkout description title ui page screen tsx jsx markup call wait mac account january february march
    april june july august september october november december"""
)


def heed_tail(words: list[Word], compile_words: Callable[[list[Word]], list[Check]]) -> list[Check]:
    """The checks for a ban, confined to the target that its tail names, or none if it names a case."""
    checks = compile_words(words)
    tail = _tail(words) if checks else []
    if not tail or compile_words([word for word in words if word not in tail]) != checks:
        return checks
    target = [word.low for word in tail[1:] if not is_light(word)]
    written = str(checks).lower()
    if any(len(word) > 2 and word in written for word in target):  # it only repeats what is banned
        return checks
    if tail[0].low not in _AIMED or len(target) > 1:
        return []
    return [check | {"text": target} for check in checks if "command" in check and "text" not in check]


def _tail(words: list[Word]) -> list[Word]:
    """The last phrase that singles something out, after the negation and its subject."""
    negation = next((at for at, word in enumerate(words) if word.low in NEGATIONS), len(words))
    subject = next((at for at in range(negation, len(words)) if not is_light(words[at])), len(words))
    for start in reversed(range(subject + 1, len(words))):
        if words[start].low not in _OPENERS or words[start].is_stance or words[start].is_chinese:
            continue
        phrase = list(takewhile(lambda word: word.low not in _ENDS, words[start:]))
        content = [word for word in phrase[1:] if not is_light(word)]
        is_purpose = words[start].low == "to" and any(word.is_any(_UNRESTRICTIVE) for word in phrase[1:2])
        if is_purpose or locate(phrase, "any|every|all"):
            return []
        if not all(word.is_any(_UNRESTRICTIVE) for word in content):
            return phrase
    return []
