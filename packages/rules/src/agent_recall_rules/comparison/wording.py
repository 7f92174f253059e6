"""Tells a statement said in other words from its opposite, in English and Chinese.

Word overlap cannot: "always mock the database" and "never mock the database" share nearly everything.
When in doubt two statements are kept apart, since a wrong merge counts a denial as a confirmation.
"""

import re
from functools import cache, lru_cache
from itertools import pairwise

from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced, overlap, terms, words
from agent_recall_rules.comparison import opposites
from agent_recall_rules.language import negation
from agent_recall_rules.language.clauses import clauses
from agent_recall_rules.language.sentences import sentences

CLOSE = 0.6
"""The closeness above which two statements are on one subject."""

_NOT, _PIVOT, _CLAUSE_END = _MARKS = "¬", "<", ","
_LONGEST = 600

_CHINESE = [word for word in negation.WORDS if len(word) > 1 and is_unspaced(word[0])]
# 不 and 别 are also parts of words that deny nothing, such as 不同 and 特别.
CHINESE_NEGATION = (
    "|".join(sorted(_CHINESE, key=len, reverse=True))
    + r"|而不是|而非|不需要|不必|避免|不(?![同过错少管断仅但])|(?<![特分区识级类个告性])别(?![的人名])"
)
# Keeping statements apart is the safe side, so whatever may turn a sense counts as a negation too.
_REVERSAL = (
    r"\b(?:no longer|instead of|rather than|without|avoid\w*|none|skip\w*|rarely|seldom|hardly|forbid\w*"
    r"|ban(?:ned)?|stop(?= \w+ing\b)|fails? to"
    r"|(?:is|are) (?:an? )?(?:bad|harmful|wrong|mistake|waste|pointless|useless|overrated|anti-?pattern))\b"
    rf"|{CHINESE_NEGATION}|有害|是错误?的|是个?错误|没有|跳过|无需|无法|没|勿|未(?!来)|非(?!常)|无(?!论)"
)
# What stands on each side of these matters: "A before B" is not "B before A".
_ORDER = r"\b(?:before|after|over|than|beats|then|to|from|causes?)\b|优于|胜过|然后|导致|比|再|前|后"
# Emphasis and grammar, in which two wordings of one statement differ.
_FILLERS = (
    r"\b(?:always|must|ever|every|each|really|very|much|gets?|needs? to|"
    r"make sure|be sure|remember to|first)\b"
    r"|一定要?|保证|确保|做到|必须|务必|应该|应当|需要|总是|始终|永远|每次"
    r"|记得|千万|可以|能够|我们|[的了之都请要先在会是把]"
)
_SYNONYMS = """prevent stop|check verify validate confirm|run execute|bug error defect|catch find detect
    |database db|config configuration|repo repository|quick fast|delete remove|big large|need require
    |reduce cut lower|app application|production prod"""
_CHINESE_SYNONYMS = {"执行": "运行", "使用": "用", "采用": "用", "校验": "检查", "以前": "前", "以后": "后"}
_DENYING_PREFIXES = ("un", "in", "im", "dis", "non", "de")


@lru_cache(maxsize=4096)
def gist(text: str) -> frozenset[str]:
    """The terms that say what a statement is about, without its emphasis and its negations."""
    units = _units(text)
    unspaced = [unit for unit in units if is_unspaced(unit[0])]
    pairs = {left + right for left, right in pairwise(unspaced)}
    return (frozenset(units) - {*_MARKS, *unspaced}) | (pairs or set(unspaced))


def closeness(first: str, second: str) -> float:
    """From 0 to 1: how much of their subject two statements share, whatever they say of it."""
    return overlap(gist(first), gist(second))


def opposed(first: str, second: str) -> bool:
    """Whether two statements on one subject disagree: by negation, antonym, order or number."""
    left, right = _units(first), _units(second)
    return (
        _negations_differ(left, right)
        or _are_antonyms(first, second)
        or _are_crossed(_sides(left), _sides(right))
        or _numbers_differ(left, right)
    )


def swaps_a_word(first: str, second: str) -> bool:
    """Whether one word takes another's place, as tabs do that of spaces. No list holds all such pairs."""
    left, right = ([unit for unit in _units(text) if unit not in _MARKS] for text in (first, second))
    for end in (0, -1):
        while left and right and left[end] == right[end]:
            del left[end], right[end]
    is_short = all(0 < sum(1 if is_unspaced(unit[0]) else 2 for unit in rest) <= 4 for rest in (left, right))
    return is_short and set(left).isdisjoint(right)


def _units(text: str) -> list[str]:
    """Stems and single characters in order, with marks for negations, pivots and the ends of clauses."""
    text = text[:_LONGEST].lower().replace("’", "'")
    for word, usual in _CHINESE_SYNONYMS.items():
        text = text.replace(word, usual)
    said = (clause for sentence in sentences(text) for clause in clauses(sentence, joiners={"but"}))
    text = _CLAUSE_END.join(map(" ".join, said)).replace(_PIVOT, " ")
    text = re.sub(_FILLERS, " ", re.sub(_REVERSAL, _NOT, text))
    units = []
    for piece in re.split("([¬<,])", re.sub(_ORDER, _PIVOT, text)):
        if piece in _MARKS:
            units.append(piece)
        for word in words(piece):
            if is_unspaced(word[0]):
                units += word
            elif negation.is_negation(word):
                units.append(_NOT)
            elif word not in STOP_WORDS:
                units += [_usual_stems().get(stem, stem) for stem in terms(word)]
    return units


@cache
def _usual_stems() -> dict[str, str]:
    groups = [terms(group) for group in _SYNONYMS.split("|")]
    return {stem: group[0] for group in groups for stem in group}


def _negations_differ(left: list[str], right: list[str]) -> bool:
    if left.count(_NOT) != right.count(_NOT):
        return True
    ours, theirs = _affirmed_and_denied(left), _affirmed_and_denied(right)
    return ours[1] != theirs[1] and (ours[1].isdisjoint(theirs[1]) or _are_crossed(ours, theirs))


def _affirmed_and_denied(units: list[str]) -> tuple[set[str], set[str]]:
    """A negation reaches to the end of its clause, or to the next negation."""
    found: tuple[set[str], set[str]] = (set(), set())
    is_denied = False
    for unit in units:
        if unit in (_NOT, _CLAUSE_END):
            is_denied = unit == _NOT and not is_denied
        elif unit != _PIVOT:
            found[is_denied].add(unit)
    return found


def _sides(units: list[str]) -> tuple[set[str], set[str]]:
    """What stands before the last pivot, and what after it."""
    last = max((place for place, unit in enumerate(units) if unit == _PIVOT), default=0)
    return set(units[:last]).difference(_MARKS), set(units[last:]).difference(_MARKS)


def _are_crossed(ours: tuple[set[str], set[str]], theirs: tuple[set[str], set[str]]) -> bool:
    """Whether something has moved from the first set to the second, and something else the other way."""
    return all((ours[side] - ours[1 - side]) & (theirs[1 - side] - theirs[side]) for side in (0, 1))


def _are_antonyms(first: str, second: str) -> bool:
    lowered = [text[:_LONGEST].lower() for text in (first, second)]
    # Whole words too, since "unsafe" and "safe" have unrelated stems.
    left, right = ({*terms(text), *words(text)} for text in lowered)
    ours, theirs = left - right, right - left
    return (
        opposites.are_antonyms(ours, theirs)
        or _denies_by_prefix(ours, theirs)
        or _denies_by_prefix(theirs, ours)
    )


def _denies_by_prefix(plain: set[str], denied: set[str]) -> bool:
    return any(prefix + term in denied for term in plain if len(term) > 3 for prefix in _DENYING_PREFIXES)


def _numbers_differ(left: list[str], right: list[str]) -> bool:
    ours, theirs = ({unit for unit in units if any(map(str.isdigit, unit))} for units in (left, right))
    return bool(ours - theirs and theirs - ours)
