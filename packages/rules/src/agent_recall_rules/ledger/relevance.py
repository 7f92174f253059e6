"""Chooses the rules that bear on a prompt or a goal.

A rule's subject comes from its words, its guard and a table of topics. One shared word is never a match,
and a long prompt must share more than a short one.
"""

from collections import Counter
from collections.abc import Iterable

from agent_recall_core.text.tokens import is_unspaced, keywords, words
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.ledger.rule import Rule

# Terms that turn up in any talk about code, so that sharing one says little.
EVERYDAY = word_set(
    """test commit push build branch chang updat check fix error messag name function method class type
    data line page user app server valu set default list show work version packag command script output
    text time log api import export modul compon config featur case exist current specif one two main see
    yet way src dev"""
)
_ARTICLES = word_set("a an the my our your")
_LONGEST_PHRASE = 4
# Points for a phrase that asks for the rule's topic, a word of the rule, and a hint or an everyday word.
_ASK, _SHARED_WORD, _HINT = 3, 2, 1
# By the prompt's length in words: a long one has more to share by chance, and so must share more.
_POINTS_NEEDED = ((12, 2), (40, 3), (float("inf"), 5))
_READ_OF_PROMPT = 2000


def for_prompt(rules: Iterable[Rule], prompt: str) -> list[Rule]:
    """The rules to show beside a prompt, best first. One shared word is never enough."""
    from agent_recall_rules.language.sentences import sentences

    typed = sentences(prompt[:_READ_OF_PROMPT])
    said = [(set(keywords(sentence)), phrases_in(plain_words(sentence))) for sentence in typed]
    all_terms = {term for terms, _ in said for term in terms}
    all_phrases = {phrase for _, phrases in said for phrase in phrases}
    length = len(plain_words(prompt[:_READ_OF_PROMPT]))
    needed = next(points for most_words, points in _POINTS_NEEDED if length <= most_words)
    scores = []
    for rule in rules:
        shared = all_terms.intersection(rule.about("terms"))
        hints = all_terms.intersection(rule.about("hints"))
        asks = all_phrases.intersection(rule.about("asks"))
        if asks or len(shared | hints) > 1:
            best = max(_evidence(shared & terms, hints & terms, asks & phrases) for terms, phrases in said)
            scores.append((best, rule))
    scores.sort(key=lambda item: (item[0], item[1].created), reverse=True)
    return [rule for score, rule in scores if score >= needed]


def bearing_on(rules: Iterable[Rule], text: str, min_overlap: int = 2) -> list[Rule]:
    """The rules that share enough terms with a text, best first. One rare term is enough for a short rule."""
    wanted = set(keywords(text))
    matches = [(rule, shared) for rule in rules if (shared := wanted.intersection(rule.keywords))]
    holders = Counter(term for _, shared in matches for term in shared)
    scored = []
    for rule, shared in matches:
        rarity = sum(1 / holders[term] for term in shared)
        if len(shared) >= min_overlap or (len(rule.keywords) <= 6 and rarity >= 1 / 3 and min_overlap <= 2):
            scored.append((rarity, rule.created, rule))
    return [rule for *_, rule in sorted(scored, key=lambda item: item[:2], reverse=True)]


def plain_words(text: str) -> list[str]:
    """Words without articles or a plural's ending. Stems would take "response" for "responsive"."""
    found: list[str] = []
    for word in words(text.lower()):
        if is_unspaced(word[0]):
            found += word
        elif word not in _ARTICLES:
            found.append(word.removesuffix("s") if len(word) > 3 else word)
    return found


def phrases_in(said: list[str]) -> set[str]:
    sizes = range(1, _LONGEST_PHRASE + 1)
    return {" ".join(said[start : start + size]) for size in sizes for start in range(len(said))}


def _evidence(shared: set[str], hints: set[str], asks: set[str]) -> int:
    telling = shared - EVERYDAY
    if not asks and (len(shared | hints) < 2 or shared | hints <= EVERYDAY - hints):
        return 0
    return _ASK * len(asks) + _SHARED_WORD * len(telling) + _HINT * len((shared | hints) - telling)
