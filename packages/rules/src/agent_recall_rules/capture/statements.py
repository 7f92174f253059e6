"""Turns a prompt's words into the statements that may be rules. An item takes its sense from its list."""

from itertools import pairwise
from typing import NamedTuple

from agent_recall_rules.capture.lexicon import LASTING_CLASSES, WORD_CLASS
from agent_recall_rules.capture.lists import sections
from agent_recall_rules.capture.model_tokens import tokenize
from agent_recall_rules.capture.passages import LONGEST, passages
from agent_recall_rules.capture.scope import without_everywhere
from agent_recall_rules.language.phrases import word_set

_LONGEST_ANNOUNCEMENT = 14
_RULE_NOUNS = word_set("rule rules conventions preferences remember 规则 规矩 规范 约定 记住")
_NEGATIVE = word_set("<never> <not>")
_QUALIFIERS = word_set("in for under inside when whenever before after if while during until unless 在")
_UNQUALIFIED = (
    "in this repo",
    "in this project",
    "for this repo",
    "for this project",
    "in future",
    "in the future",
)
# A lead-in that ends in one of these runs on into each item: "do NOT" and "use yarn".
_RUNS_ON = word_set(
    "not dont never always ever avoid use edit touch run commit modify read 不要 禁止 别 必须"
)
_STAND_INS = (
    " do any of the following",
    " do the following",
    " do any of these",
    " do these",
    " the following",
    " these",
)


class Statement(NamedTuple):
    rule: str
    """The words that would be saved."""
    in_full: str
    """The same with the whole lead-in, from which its form and scope are read."""
    is_listed_rule: bool = False
    """Whether its lead-in announces rules."""


def statements(text: str) -> list[Statement]:
    found: list[Statement] = []
    for section, lead_in in sections(text):
        if not lead_in:
            found += [Statement(without_everywhere(passage), passage) for passage in passages(section)]
        elif _announces_rules(lead_in) and len(lead_in) + len(section) < LONGEST:
            found.append(_under(lead_in, section, is_listed_rule=True))
        else:
            found += [
                _under(lead_in[-LONGEST:], passage, is_listed_rule=False) for passage in passages(section)
            ]
    return [each for each in dict.fromkeys(found) if any(map(str.isalpha, each.rule))]


def _announces_rules(lead_in: str) -> bool:
    words = tokenize(lead_in)
    # In a longer sentence, such a word is more often about something else.
    if len(words) > _LONGEST_ANNOUNCEMENT:
        return False
    return (
        any(word in _RULE_NOUNS or WORD_CLASS.get(word) in LASTING_CLASSES for word in words)
        or words[-1:] in (["not"], ["dont"], ["donts"], ["avoid"], ["不要"])
        or "from now on" in lead_in.lower()
        or without_everywhere(lead_in) != lead_in
    )


def _under(lead_in: str, item: str, *, is_listed_rule: bool) -> Statement:
    opening = lead_in
    for stand_in in _STAND_INS:
        opening = opening[: -len(stand_in)] if opening.lower().endswith(stand_in) else opening
    words = tokenize(opening)
    repeats_negation = _is_negative(words) and _is_negative(tokenize(item)[:2])
    if words and words[-1] in _RUNS_ON and len(opening.rpartition(", ")[2].split()) <= 4:
        setting, comma, clause = opening.rpartition(", ")
        is_whole = repeats_negation and WORD_CLASS.get(words[-1]) in _NEGATIVE
        order = item if is_whole else f"{clause} {item}"
        in_full = setting + comma + order
        return Statement(
            without_everywhere(in_full if _qualifies(setting) else order), in_full, is_listed_rule
        )
    in_full = f"{lead_in}: {item}"
    if _is_negative(words) and not repeats_negation:
        return Statement(without_everywhere(in_full), in_full, is_listed_rule)
    rule = f"{_without_heading(lead_in)}, {item}" if _qualifies(lead_in) else item
    return Statement(without_everywhere(rule), in_full, is_listed_rule)


def _without_heading(lead_in: str) -> str:
    """Of "my rules for the web package", only "for the web package" belongs in a rule."""
    words = lead_in.split()
    for at, (noun, following) in enumerate(pairwise(lead_in.lower().split()), 1):
        if noun in _RULE_NOUNS and following in _QUALIFIERS:
            return " ".join(words[at:])
    return lead_in


def _is_negative(words: list[str]) -> bool:
    return any(WORD_CLASS.get(word) in _NEGATIVE or word == "donts" for word in words)


def _qualifies(lead_in: str) -> bool:
    """Whether it says where or when its items hold. Every project and this one are said by a rule's scope."""
    text = without_everywhere(lead_in).lower()
    for phrase in _UNQUALIFIED:
        text = text.replace(phrase, "")
    return not _QUALIFIERS.isdisjoint(tokenize(text))
