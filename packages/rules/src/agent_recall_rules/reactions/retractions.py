"""Notices words that may end, loosen or replace a rule.

They do it in one of two ways. They speak of the rule itself ("forget the rule about comments", "scrap that"),
or they take the other side on its subject, and for longer than this turn ("grep is fine", "we moved to bun").
"""

from collections.abc import Iterable, Sequence

from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.reactions.mentions import MOST_RULES, Mention, likeliest, recent_among, sharing_a_term
from agent_recall_rules.requests.clauses import Clause, Phrase, read_clauses

_ENDING = ("recant", "undo", "alter", "lapsed", "unwanted", "waive")
_SAVING = frozenset({"save", "saved", "added", "made", "created", "recorded"})
# Words for a rule that are as often about the code: "that policy is wrong".
_AMBIGUOUS_NAMES = frozenset(
    {"policy", "guard", "guards", "constraint", "requirement", "instructions", "convention"}
)
_MOST_TERMS_TO_EACH_SHARED = 5
_CHOOSING = frozenset({"use", "using", "prefer", "want", "its", "on"})


def may_take_back(rules: Iterable[Rule], words: str, recent: Sequence[str]) -> list[Rule]:
    """At most three rules that the words may end, loosen or replace, and do not restate.

    `recent` has the ids of the rules that were lately saved, shown or enforced in the session, newest first.
    """
    clauses = read_clauses(words)
    dismissals = [clause for clause in clauses if _dismisses(clause, clauses)]
    lasting = [clause for clause in clauses if _is_lasting(clause, clauses)]
    if not dismissals and not lasting:
        return []
    rules = list(rules)
    scores = []
    for rule in sharing_a_term(rules, clauses):
        named = [_names(clause, Mention(rule, _topic(clause, clauses))) for clause in dismissals]
        opposed = [_opposes(clause, Mention(rule, _topic(clause, clauses))) for clause in lasting]
        scores.append((max(named + opposed), rule))
    meant = likeliest(scores, recent)
    if not meant or any(clause.has("rule") and clause.has("that", "last") for clause in dismissals):
        meant = [
            *(rule for rule in _pointed_at(dismissals, clauses, rules, recent) if rule not in meant),
            *meant,
        ]
    return [rule for rule in meant if not _is_restated(rule, clauses)][:MOST_RULES]


def _is_asserted(clause: Clause) -> bool:
    return not clause.has("did", "told", "why", "suppose", "once")


def _dismisses(clause: Clause, clauses: list[Clause]) -> bool:
    """Whether the clause speaks against a rule, or against something that the user said."""
    is_about_saving = clause.has("rule") and not _SAVING.isdisjoint(clause.words)  # "the rule you just saved"
    is_mere_question = clause.has("question") and not clause.has("you")
    if is_mere_question or not (is_about_saving or _is_asserted(clause)):
        return False
    if clause.has("rule"):
        # The verdict may be a clause of its own: "that rule about tabs, drop it".
        verdicts = [clause, *(other for other in clauses if not other.phrases and _is_asserted(other))]
        is_upheld = clause.has("not") and not clause.has("lapsed", "unwanted") and not clause.phrases
        return not is_upheld and any(verdict.has(*_ENDING) for verdict in verdicts)
    is_bare = not clause.phrases and (clause.has("that") or len(clause.words) == 1)
    return clause.has("recant") or (is_bare and clause.has("undo", "lapsed"))


def _is_lasting(clause: Clause, clauses: list[Clause]) -> bool:
    """Whether the clause says how things stand from now on, which an order for this turn does not."""
    if not _is_asserted(clause) or clause.has("question"):
        return False
    if clause.has("permit", "waive", "lasting", "switch", "ban"):
        return True
    if clause.words[0] in ("stop", "quit") or clause.has("drop"):
        return clause.has("not", "we", "now")
    is_changed = "now" in clause.words[1:] or any("actually" in other.words for other in clauses)
    is_choice = any(phrase.follows in _CHOOSING for phrase in clause.phrases[:1])
    return is_changed and (is_choice or clause.has("we"))


def _topic(clause: Clause, clauses: list[Clause]) -> list[Phrase]:
    """A clause's phrases. One that has none, such as "but it's fine now", is about those beside it."""
    if clause.phrases or clause.has("rule") or not clause.has("permit", "waive", "recant", "lapsed"):
        return clause.phrases
    position = clauses.index(clause)
    if position:
        stance = "against" if clause.has("waive") else "for"
        return [phrase.with_stance(stance) for phrase in clauses[position - 1].phrases]
    is_followed = clause.has("permit") and len(clauses) > 1 and _is_asserted(clauses[1])
    return clauses[1].phrases if is_followed else []


def _names(dismissal: Clause, mention: Mention) -> int:
    """How many terms show that this is the rule that is dismissed."""
    if dismissal.has("rule"):
        # "The eslint rule for imports" is no rule of ours about imports.
        labels = [phrase for phrase in dismissal.phrases if phrase.names_a_rule]
        return len(mention.known.intersection(labels[0].terms if labels else dismissal.terms()))
    if not (mention.is_clear and mention.comes_first):
        return 0
    is_one_thing = mention.phrases[0].is_definite and mention.phrases[0].follows != "about"
    return 0 if is_one_thing else len(mention.terms)


def _opposes(clause: Clause, mention: Mention) -> int:
    """How many terms show that the clause takes the other side."""
    if not mention.is_clear or not (mention.comes_first or len(mention.terms) > 1):
        return 0
    if len(clause.terms()) > _MOST_TERMS_TO_EACH_SHARED * len(mention.terms):
        return 0
    if clause.has("indifferent"):
        disagrees = True
    elif clause.has("ask"):
        disagrees = clause.has("waive", "not") != clause.has("without")
    elif mention.opposes_the_banned:
        disagrees = False
    elif clause.has("permit") and clause.has("now", "again", "lasting") and not mention.banned:
        # The rule wants one thing, and now something else is allowed: "you can give longer replies now".
        is_other = not (mention.is_whole or clause.terms() <= mention.known)
        disagrees = is_other or mention.takes_the_other_side
    else:
        disagrees = mention.takes_the_other_side
    return len(mention.terms) if disagrees else 0


def _pointed_at(
    dismissals: list[Clause], clauses: list[Clause], rules: list[Rule], recent: Sequence[str]
) -> list[Rule]:
    """The rule that "that rule" or a bare "scrap that" means."""
    # With more to say than a verdict, "scrap that" is about the work and not about a rule.
    is_brief = all(not clause.phrases or clause.has(*_ENDING) for clause in clauses)
    for clause in dismissals:
        if clause.has("rule") and _AMBIGUOUS_NAMES.isdisjoint(clause.words):
            is_labelled = "about" in clause.words or any(phrase.names_a_rule for phrase in clause.phrases)
            points = clause.has("that", "last") and (clause.has("lapsed") or not is_labelled)
            if points or not clause.phrases:
                newest = [max(rules, key=lambda rule: rule.created)] if rules and clause.has("last") else []
                return (recent_among(rules, recent) or newest)[: MOST_RULES if "rules" in clause.words else 1]
        elif is_brief and (not clause.phrases or (clause.has("rule") and clause.has("that"))):
            return recent_among(rules, recent)[:1]
    return []


def _is_restated(rule: Rule, clauses: list[Clause]) -> bool:
    """Whether the last word on the rule's subject bans what it bans: "scrap that, never use grep"."""
    last = clauses[-1]
    mention = Mention(rule, last.phrases)
    return mention.is_clear and mention.opposes_the_banned and last.marks <= {"not", "lasting", "told", "you"}
