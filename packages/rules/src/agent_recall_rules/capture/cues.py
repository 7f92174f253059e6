"""Signs that a passage tells the agent how to work, which the gate adds to the model's score."""

from itertools import pairwise

from agent_recall_rules.capture.lexicon import LASTING_CLASSES, WORD_CLASS
from agent_recall_rules.language.phrases import contains, phrases, without, word_set

_STANDING = word_set("remember rule rules whenever everytime anytime convention conventions 记住 每次 规则")
_RECURRING = phrases("now on | every time | each time | next time | after every | after each | as we go")
_BANS = word_set("dont avoid stop quit 不要 别 不用 不能")
_BAN_PHRASES = phrases("do not | no need | should not | must not | shouldnt | no more | dont want | な い で")
# "I don't see it" reports, where "don't use it" forbids.
_REPORTERS = word_set("i they it to that which still")
_QUESTION_OPENINGS = word_set("what why how where which who is are does did do was")
_DUTIES = word_set("should must keep maintain prefer only instead rather ensure sure 应该 只 需要")
_AGENT = word_set("you youre youve 你")
_ASKING = word_set("can could would will did have thank if unless")
_LAPSES = word_set("forgot forget forgetting missed missing skipped ignored ignoring didnt 忘 漏")
_REPEATS = word_set("again keep still told already 又 老是 总是 说过")


def is_for_good(tokens: list[str]) -> bool:
    """Whether it has a word such as "never" or "from now on"."""
    words = without(tokens, [("never", "mind")])
    has_word = any(word in _STANDING or WORD_CLASS.get(word) in LASTING_CLASSES for word in words)
    return has_word or contains(words, _RECURRING)


def is_ban(tokens: list[str]) -> bool:
    if contains(without(tokens, [("i", "do", "not")]), _BAN_PHRASES):
        return True
    return any(word in _BANS and before not in _REPORTERS for before, word in pairwise(["", *tokens]))


def is_inquiry(tokens: list[str]) -> bool:
    """Whether it asks for information. "Can you ...?" is a request, as "is there a way" may be."""
    return tokens[-1] == "?" and tokens[0] in _QUESTION_OPENINGS and "way" not in tokens


def is_duty(tokens: list[str]) -> bool:
    return not _DUTIES.isdisjoint(tokens)


def is_complaint(tokens: list[str]) -> bool:
    """Whether it reproaches the agent for a repeat or a lapse: "you forgot the changeset again"."""
    has_lapse = not _LAPSES.isdisjoint(tokens)
    if ("again" in tokens or "又" in tokens) and (has_lapse or tokens[0] == "again"):
        return True
    for before, word in pairwise(["", *tokens]):
        if word in _AGENT and before not in _ASKING:
            return has_lapse or not _REPEATS.isdisjoint(tokens)
    return False
