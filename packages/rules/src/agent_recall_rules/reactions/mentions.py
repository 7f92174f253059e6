"""Whether a clause speaks of a rule, and whether it takes the rule's side."""

from collections.abc import Iterable, Sequence

from agent_recall_rules.ledger.relevance import EVERYDAY
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.requests.clauses import Clause, Phrase
from agent_recall_rules.requests.markers import VERBS

MOST_RULES = 3
_FEW = 5


class Mention:
    """The phrases of a clause that belong to a rule's subject. "Comments" does, and so
    does "longer comments", but "the comment form" does not.
    """

    def __init__(self, rule: Rule, phrases: list[Phrase]) -> None:
        self.wanted = set(rule.about("wanted"))
        self.banned = set(rule.about("banned"))
        self.rivals = set(rule.about("rivals"))
        self.names = set(rule.about("names"))
        self.known = self.rivals.union(rule.about("terms"))
        self.phrases = [phrase for phrase in phrases if self._belongs(phrase)]
        self.terms = self._terms("for", "against", "when")
        leading = [phrase for phrase in phrases if phrase.stance != "when"] or phrases
        self.comes_first = bool(self.phrases) and leading[0] in self.phrases
        self._verbs = rule.about("verbs")

    @property
    def is_whole(self) -> bool:
        """Whether it has all that the rule wants, or all that it bans."""
        return any(side and side <= self.terms for side in (self.wanted, self.banned))

    @property
    def is_clear(self) -> bool:
        """One everyday word is no mention, unless the rule wants or bans nothing else."""
        if len(self.terms) > 1 or not self.terms.isdisjoint(self.names | self.rivals):
            return True
        if not self.terms <= EVERYDAY:  # A long rule has many words in passing.
            return any(
                self.terms <= side for side in (self.wanted, self.banned, self.known) if len(side) <= _FEW
            )
        if self._verbs and self.terms <= self.banned:  # to run the tests is not to edit them
            return self.is_whole and any(VERBS.get(phrase.follows) in self._verbs for phrase in self.phrases)
        return self.is_whole

    @property
    def takes_the_other_side(self) -> bool:
        favours_the_banned = bool(self._terms("for") & (self.banned | self.rivals))
        return favours_the_banned or self.opposes_the_wanted or self._has_another_number()

    @property
    def opposes_the_wanted(self) -> bool:
        return bool(self._terms("against") & self.wanted)

    @property
    def opposes_the_banned(self) -> bool:
        return bool(self._terms("against") & (self.banned | self.rivals))

    def _terms(self, *stances: str) -> set[str]:
        return self.known & {
            term for phrase in self.phrases if phrase.stance in stances for term in phrase.terms
        }

    def _belongs(self, phrase: Phrase) -> bool:
        words = [term for term in phrase.terms if not _is_number(term)]
        own = sum(term in self.known for term in words)
        is_generic = not phrase.is_definite and own == 1 and len(words) == 2 and words[1] in self.known
        return 2 * own > len(words) or own > 1 or is_generic or not self.names.isdisjoint(words[:1])

    def _has_another_number(self) -> bool:
        ours = set(filter(_is_number, self.known))
        theirs = {term for phrase in self.phrases for term in phrase.terms if _is_number(term)}
        return bool(ours and theirs) and ours.isdisjoint(theirs)


def sharing_a_term(rules: Iterable[Rule], clauses: Iterable[Clause]) -> list[Rule]:
    """The few rules that are worth a closer look."""
    said = {term for clause in clauses for term in clause.terms()}
    return [
        rule
        for rule in rules
        if not (said.isdisjoint(rule.about("terms")) and said.isdisjoint(rule.about("rivals")))
    ]


def recent_among(rules: Iterable[Rule], recent: Sequence[str]) -> list[Rule]:
    by_id = {rule.id: rule for rule in rules}
    return [by_id[rule_id] for rule_id in dict.fromkeys(recent) if rule_id in by_id]


def likeliest(scores: Iterable[tuple[int, Rule]], recent: Sequence[str]) -> list[Rule]:
    """The rules that scored, best first, without those that the words fit far worse than the best."""
    ranked = sorted(scores, key=lambda item: (item[0], item[1].id in recent, item[1].created), reverse=True)
    return [rule for score, rule in ranked if 2 * score > ranked[0][0]][:MOST_RULES]


def _is_number(term: str) -> bool:
    return term[0].isdigit()
