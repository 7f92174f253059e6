"""Takes an English sentence apart as an order: what opens it, its occasion, its adverb and its imperative."""

from itertools import pairwise
from typing import NamedTuple

from agent_recall_rules.capture import grammar
from agent_recall_rules.capture.lexicon import WORD_CLASS
from agent_recall_rules.language.phrases import Phrase, opening, without

_OPENERS = grammar.HENCEFORTH + grammar.HEADINGS + grammar.PLACES + grammar.SUBJECTS + grammar.FILLERS
_PRONOUNS = ("it", "them", "its", "they", "there")


class Order(NamedTuple):
    """The parts of "ok, from now on, when you add a route, always add a test"."""

    openers: list[Phrase]
    """Here "ok" and "from now on"."""
    words: list[str]
    """Everything after the openers."""
    occasion: list[str]
    """Here "when you add a route"."""
    is_custom: bool
    """Whether its subject is "we"."""
    adverb: Phrase
    """Here "always"."""
    negation: Phrase
    imperative: list[str]
    """Here "add a test". In a sentence that is no order, this is whatever stands there."""


def parse(tokens: list[str]) -> Order:
    openers, words = split_openers(tokens)
    if ("can", "you") in openers or ("could", "you") in openers:
        words = [word for word in words if word != "?"]
    occasion = words[: _occasion_length(words)]
    clause = split_openers(words[len(occasion) :])[1]
    is_custom = clause[:1] == ["we"]
    clause = clause[1:] if is_custom else _without_work_product(clause)
    adverb = opening(clause, grammar.ALWAYS_OR_NEVER)
    negation = () if adverb else opening(clause, grammar.NEGATIONS)
    return Order(
        openers=openers,
        words=words,
        occasion=occasion,
        is_custom=is_custom,
        adverb=adverb,
        negation=negation,
        imperative=clause[len(adverb or negation) :],
    )


def split_openers(tokens: list[str]) -> tuple[list[Phrase], list[str]]:
    """The phrases before the order itself, such as "from now on" and "you must"; and the rest."""
    openers = []
    while opener := opening(tokens, _OPENERS) or _package(tokens):
        openers.append(opener)
        tokens = tokens[len(opener) :]
    return openers, tokens


def is_work_verb(word: str) -> bool:
    """Whether it is something that an agent does at work, plain or with -ing."""
    stem = word.removesuffix("ing")
    return not grammar.WORK_VERBS.isdisjoint([word] if stem == word else [stem, f"{stem}e", stem[:-1]])


def is_doubtful(words: list[str]) -> bool:
    """Whether the sentence limits itself, describes the program, or leans on its context."""
    words = without(words, grammar.HENCEFORTH + grammar.PLACES_HERE)
    for before, word in pairwise(["", *words]):
        is_program_state = before in ("if", "when", "whenever") and word in ("the", "a", "an", "it", "there")
        if word in grammar.DOUBTS or is_program_state or WORD_CLASS.get(word) == "<product>":
            return True
    return _has_outside_reference(words)


def _has_outside_reference(words: list[str]) -> bool:
    """Whether it has a "that" or an "it" for something outside it. One in its reason does no harm."""
    has_noun = False
    for at, (before, word) in enumerate(pairwise(["", *words])):
        if at > 2 and opening(words[at:], grammar.REASONS):
            return False
        is_relative = word == "that" and (before == "sure" or (before.endswith("s") and len(before) > 4))
        if (word in grammar.REFERENCES and not is_relative) or (before, word) == ("do", "so"):
            return True
        if word in _PRONOUNS and not has_noun:
            return True
        has_noun = has_noun or word in grammar.DETERMINERS or word.startswith("<")
    return False


def _package(words: list[str]) -> Phrase:
    """An opening such as "in the web package"."""
    is_place = len(words) > 3 and words[0] in ("in", "for") and words[1] == "the"
    return tuple(words[:4]) if is_place and words[3] in ("package", "crate", "workspace") else ()


def _occasion_length(words: list[str]) -> int:
    """The length of an opening clause such as "whenever you add a route", which may lack its comma."""
    if not opening(words, grammar.EACH_TIME + grammar.CONDITIONS):
        return 0
    for at in range(2, len(words) - 1):
        word = words[at]
        has_subject = words[at - 1] in ("i", "you", "we", "to", "and", "or", *grammar.DETERMINERS)
        takes_object = word in grammar.WORK_VERBS and words[at + 1] in grammar.DETERMINERS
        if word in (",", ":") or (
            not has_subject and (takes_object or word in ("always", "never", "please"))
        ):
            return at
    return len(words)


def _without_work_product(words: list[str]) -> list[str]:
    """Read "commit messages must always be short" as the order "always keep short"."""
    for at, word in enumerate(words[:3]):
        modal, adverb, verb, *rest = [*words[at + 1 :], "", "", ""]
        if word in grammar.WORK_PRODUCTS and modal in ("should", "must") and adverb in ("always", "never"):
            return [adverb, "keep" if verb in ("be", "have") else verb, *filter(None, rest)]
    return words
