"""A cheap test of whether two rules may bear on each other, which spares nearly all of them a reading."""

from functools import lru_cache

from agent_recall_rules.comparison.claims import is_number, read_claims
from agent_recall_rules.compile.chinese import gloss
from agent_recall_rules.compile.entries import entries_of
from agent_recall_rules.compile.places import is_below
from agent_recall_rules.compile.vocabulary import Vocabulary
from agent_recall_rules.guards.guard import Guard

_PUNCTUATION = ".,;:!?`\"'()*"
_PLAIN_MARKS = str.maketrans("’，。；：！？（）—–", "'          ")


def may_be_related(old_rule: str, old_guard: Guard | None, new_rule: str, vocabulary: Vocabulary) -> bool:
    wanted, named = _links(new_rule, vocabulary)
    for check in old_guard.checks if old_guard else ():
        entries = entries_of(check)
        if not named.isdisjoint(entries) or any(is_below(each, entries) for each in named if "/" in each):
            return True
    lowered = old_rule.lower()
    if lowered.isascii() and not any(text in lowered for text in _substrings(new_rule, vocabulary)):
        return False
    return any(terms <= _stems(old_rule, vocabulary) for terms in wanted)


@lru_cache(maxsize=8)
def _substrings(rule: str, vocabulary: Vocabulary) -> set[str]:
    """A related rule in English holds one of these, which can be seen without stemming it.

    A word with an apostrophe may stand for others, so it counts too.
    """
    longest = (max(sorted(terms), key=len) for terms in _links(rule, vocabulary)[0])
    return {text for stem in longest for text in vocabulary.normalizer.traces(stem)} | {"'"}


@lru_cache(maxsize=8)
def _links(rule: str, vocabulary: Vocabulary) -> tuple[list[frozenset[str]], frozenset[str]]:
    """Sets of stems of which a related rule holds one whole, and the entries that its guard may share."""
    wanted: list[frozenset[str]] = []
    named: set[str] = set()
    for claim in read_claims(rule, vocabulary).stated:
        stems = _stems(" ".join(claim.terms), vocabulary, is_key=True)
        settings = [values for values in vocabulary.settings if values & stems]
        fixed = frozenset(stem for stem in stems if not is_number(stem))
        wanted += [fixed, *(fixed - values | {value} for values in settings for value in values)]
        wanted += [frozenset(rival.split()) for rival in claim.rules_out]
        named.update(entry for check in claim.checks for entry in entries_of(check))
        if claim.allows:
            named.update(claim.terms[:1])
            wanted.append(frozenset(claim.terms[:1]) if claim.is_choice else fixed)
    return [terms for terms in wanted if terms], frozenset(named)


@lru_cache(maxsize=4096)
def _stems(text: str, vocabulary: Vocabulary, *, is_key: bool = False) -> frozenset[str]:
    if not is_key and not text.isascii():
        text = " ".join(gloss(text.translate(_PLAIN_MARKS), vocabulary))
    text = " ".join(word.strip(_PUNCTUATION) for word in text.split())
    return frozenset((text if is_key else vocabulary.normalizer.key(text)).split())
