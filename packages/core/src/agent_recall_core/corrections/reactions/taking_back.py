"""Notices words that may end, loosen or replace a rule.

They do it in one of two ways. They speak of the rule itself ("forget the rule about comments", "scrap that"),
or they take the other side on its subject, and for longer than this turn ("grep is fine", "we moved to bun").
"""

from collections.abc import Iterable, Sequence

from agent_recall_core.corrections.reactions.mentions import (
    MOST_RULES,
    Mention,
    lately,
    likeliest,
    sharing_a_term,
)
from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.request.clauses import Clause, Phrase, read_clauses

_ENDING = ("recant", "undo", "alter", "lapsed", "waive")
# With more to say than this, "scrap that" is about the work and not about a rule.
_MOST_OTHER_PHRASES = 1


def may_take_back(rules: Iterable[Rule], words: str, recent: Sequence[str]) -> list[Rule]:
    """At most three rules that the words may end, loosen or replace, and do not restate.

    `recent` has the ids of the rules that were lately saved, shown or enforced in the session, newest first.
    """
    clauses = read_clauses(words)
    dismissals = [clause for clause in clauses if _dismisses(clause, clauses)]
    rulings = [(clause, _topic(clause, clauses)) for clause in clauses if _lays_down(clause)]
    if not dismissals and not rulings:
        return []
    rules = list(rules)
    scores = []
    for rule in sharing_a_term(rules, clauses):
        named = [_names(clause, rule) for clause in dismissals]
        opposed = [_opposes(clause, Mention(rule, phrases)) for clause, phrases in rulings]
        scores.append((max(named + opposed), rule))
    meant = _pointed_at(dismissals, clauses, rules, recent)
    meant += [rule for rule in likeliest(scores, recent) if rule not in meant]
    return [rule for rule in meant if not _is_restated(rule, clauses)][:MOST_RULES]


def _is_asserted(clause: Clause) -> bool:
    return not clause.has("did", "told", "why", "suppose", "once")


def _dismisses(clause: Clause, clauses: list[Clause]) -> bool:
    """Whether the clause speaks against a rule, or against something that the user said."""
    if not _is_asserted(clause) or (clause.has("question") and not clause.has("you", "suppose")):
        return False
    if clause.has("rule"):
        # The verdict may be a clause of its own: "that rule about tabs, drop it".
        verdicts = [clause, *(other for other in clauses if not other.phrases and _is_asserted(other))]
        is_upheld = clause.has("not") and not clause.has("lapsed", "lasting") and not clause.phrases
        return not is_upheld and any(verdict.has(*_ENDING) for verdict in verdicts)
    return clause.has("recant") or (
        clause.has("that") and clause.has("undo", "lapsed") and not clause.phrases
    )


def _lays_down(clause: Clause) -> bool:
    """Whether the clause says how things stand from now on, which an order for this turn does not."""
    if not _is_asserted(clause) or clause.has("question"):
        return False
    return (
        clause.has("permit", "waive", "lasting", "switch")
        or (clause.has("we") and clause.has("now", "drop"))
        or (clause.has("drop") and clause.has("now"))
        or clause.words[0] in ("stop", "quit")
    )


def _topic(clause: Clause, clauses: list[Clause]) -> list[Phrase]:
    """A clause's phrases. One that has none, such as "but it's fine now", permits those beside it."""
    if clause.phrases or not clause.has("permit"):
        return clause.phrases
    position = clauses.index(clause)
    if position:
        return [phrase.with_stance("for") for phrase in clauses[position - 1].phrases]
    return clauses[1].phrases if len(clauses) > 1 and not clauses[1].has("once") else []


def _names(dismissal: Clause, rule: Rule) -> int:
    """How many terms show that this is the rule that is dismissed."""
    mention = Mention(rule, dismissal.phrases)
    if not dismissal.has("rule"):
        return len(mention.terms) if mention.is_clear and mention.comes_first else 0
    labels = [phrase for phrase in dismissal.phrases if phrase.names_a_rule]
    if labels:  # "the eslint rule for imports" is no rule of ours about imports
        return len(mention.known.intersection(labels[0].terms))
    return len(mention.known & dismissal.terms())


def _opposes(ruling: Clause, mention: Mention) -> int:
    """How many terms show that the clause takes the other side."""
    if not mention.is_clear or not (mention.comes_first or len(mention.terms) > 1):
        return 0
    if ruling.has("ask"):
        disagrees = ruling.has("waive", "not") != ruling.has("without")
    elif ruling.has("waive"):
        disagrees = mention.opposes_the_wanted and not mention.opposes_the_banned
    elif ruling.has("permit") and ruling.has("now", "again", "lasting") and not mention.banned:
        # The rule wants one thing, and now something else is allowed: "you can give longer replies now".
        disagrees = mention.opposes_the_wanted or not (mention.is_whole or ruling.terms() <= mention.known)
    else:
        disagrees = not mention.opposes_the_banned and (
            mention.favours_the_banned or mention.opposes_the_wanted
        )
    return len(mention.terms) if disagrees else 0


def _pointed_at(
    dismissals: list[Clause], clauses: list[Clause], rules: list[Rule], recent: Sequence[str]
) -> list[Rule]:
    """The rule that "that rule" or a bare "scrap that" means."""
    other_phrases = sum(len(clause.phrases) for clause in clauses)
    for clause in dismissals:
        if not clause.has("rule"):
            if not clause.phrases and other_phrases <= _MOST_OTHER_PHRASES:
                return lately(rules, recent)[:1]
        elif (clause.has("lapsed") or not any(phrase.names_a_rule for phrase in clause.phrases)) and (
            not clause.phrases or (clause.has("that", "last") and "about" not in clause.words)
        ):
            newest = sorted(rules, key=lambda rule: rule.created)[-1:] if clause.has("last") else []
            return (lately(rules, recent) or newest)[: MOST_RULES if "rules" in clause.words else 1]
    return []


def _is_restated(rule: Rule, clauses: list[Clause]) -> bool:
    """Whether the last word on the rule's subject bans what it bans: "scrap that, never use grep"."""
    last = clauses[-1]
    mention = Mention(rule, last.phrases)
    return mention.is_clear and mention.opposes_the_banned and last.marks <= {"not", "lasting", "told", "you"}
