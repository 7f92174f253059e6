"""Notices a complaint that may be saying a rule again."""

from collections.abc import Iterable, Sequence

from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.reactions.mentions import Mention, likeliest, recent_among, sharing_a_term
from agent_recall_rules.reactions.retractions import may_take_back
from agent_recall_rules.requests.clauses import Clause, read_clauses

_COMPLAINING = ("did", "told", "again", "forgot", "why", "not")


def may_repeat(rules: Iterable[Rule], words: str, recent: Sequence[str]) -> list[Rule]:
    """At most three rules that the words may be saying again, and none that they may take back."""
    clauses = read_clauses(words)
    if not any(clause.has(*_COMPLAINING) for clause in clauses):
        return []
    rules = list(rules)
    is_reminder = any(clause.has("told") for clause in clauses)
    scores = [
        (max(_complains_of(rule, clause, is_reminder=is_reminder) for clause in clauses), rule)
        for rule in sharing_a_term(rules, clauses)
    ]
    meant = likeliest(scores, recent)
    if not meant and _points_back(clauses):
        meant = recent_among(rules, recent)[:1]
    taken_back = may_take_back(rules, words, recent) if meant else []
    return [rule for rule in meant if rule not in taken_back]


def surely_repeats(rule: Rule, words: str) -> bool:
    """Whether the words leave no doubt that the agent broke this rule after it had been told."""
    for clause in read_clauses(words):
        mention = Mention(rule, clause.phrases)
        if not (mention.is_clear and mention.comes_first and _says_it_is_not_new(clause)):
            continue
        if clause.words[0] == "remember":  # a reminder beforehand
            continue
        if clause.has("told"):
            is_topic = mention.phrases[0].follows == "about"
            is_broken = (
                is_topic
                or mention.opposes_the_banned
                or (mention.is_whole and not mention.takes_the_other_side)
            )
        elif clause.has("forgot"):
            is_broken = bool(mention.terms & mention.wanted)
        else:
            is_broken = mention.takes_the_other_side
        if is_broken and mention.known.issuperset(mention.phrases[0].terms):
            return not may_take_back([rule], words, [])
    return False


def _points_back(clauses: list[Clause]) -> bool:
    """True for a complaint with no subject of its own: "you did it again", "you broke the rule"."""
    return sum(len(clause.phrases) for clause in clauses) <= 1 and any(
        _says_it_is_not_new(clause) or (clause.has("did") and clause.has("rule")) for clause in clauses
    )


def _says_it_is_not_new(clause: Clause) -> bool:
    return clause.has("told") or (clause.has("did") and clause.has("again"))


def _complains_of(rule: Rule, clause: Clause, *, is_reminder: bool) -> int:
    """How many terms show that the clause is a complaint about this rule."""
    mention = Mention(rule, clause.phrases)
    if not mention.is_clear:
        return 0
    is_about_the_user = clause.words[0] in ("i", "im", "ive") and not clause.has("you")
    if is_reminder or (clause.has("did") and clause.has("again", "why", "forgot", "question")):
        return len(mention.terms)
    if not mention.comes_first and len(mention.terms) < 2:
        return 0
    is_missed = clause.has("forgot") or (clause.has("again") and mention.opposes_the_wanted)
    is_done = clause.has("did") or (clause.has("again", "why") and clause.terms() <= mention.known)
    is_exact = mention.is_whole or len(mention.terms) > 1 or mention.terms <= mention.names
    is_complaint = (
        (is_missed and not is_about_the_user and bool(mention.terms & mention.wanted))
        or (is_done and mention.takes_the_other_side)
        or (mention.opposes_the_banned and clause.terms("against") <= mention.known and is_exact)
    )
    return len(mention.terms) if is_complaint else 0
