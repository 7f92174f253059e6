"""How the user's words answer the rules that exist: taking one back, saying it again, or a yes."""

from collections.abc import Iterable, Sequence

from agent_recall_core.corrections.rule import Rule
from agent_recall_core.text.tokens import keywords

_RELEASES = frozenset(keywords("fine forget undo scrap anymore allowed moved switched"))
_COMPLAINTS = frozenset({"again", "told", "said", "why", "forgot"})
_YESES = frozenset({"yes", "y", "ok", "sure", "好的", "可以"})


def may_take_back(rules: Iterable[Rule], words: str, recent: Sequence[str]) -> list[Rule]:
    """At most three rules that the words may end, loosen or replace. `recent` has ids, newest first."""
    if _RELEASES.isdisjoint(keywords(words)) or _complains(words):
        return []
    rules = list(rules)
    return (_named(rules, words) or [rule for rule in rules if rule.id in recent[:1]])[:3]


def may_repeat(rules: Iterable[Rule], words: str, recent: Sequence[str]) -> list[Rule]:
    """At most three rules that a complaint may be repeating; none that it may take back."""
    return _named(rules, words)[:3] if _complains(words) else []


def surely_repeats(rule: Rule, words: str) -> bool:
    """Whether the words say beyond doubt that this rule was broken."""
    return "again" in words.lower().split() and bool(_named([rule], words))


def consented(rules: Iterable[Rule], words: str, question: str, stopped: Sequence[str]) -> list[Rule]:
    """The rules that a yes lifts for this turn. `question` is the agent's last reply."""
    if "?" not in question or words.lower().replace(",", " ").strip().partition(" ")[0] not in _YESES:
        return []
    return _named(rules, question)


def _complains(words: str) -> bool:
    return not _COMPLAINTS.isdisjoint(words.lower().split())


def _named(rules: Iterable[Rule], words: str) -> list[Rule]:
    said = set(keywords(words))
    return [rule for rule in rules if not said.isdisjoint(rule.keywords)]
