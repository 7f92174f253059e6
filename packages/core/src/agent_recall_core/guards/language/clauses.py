"""Splits a rule into clauses."""

from itertools import takewhile

from agent_recall_core.guards.language.cues import FILLER, NEGATIONS, PREPOSITIONS, locate
from agent_recall_core.guards.language.stance import DOING, HARMS, Stance, read_stance
from agent_recall_core.guards.language.words import Word, read_words, word_set

MAX_RULE_LENGTH = 1000
_MAX_CLAUSES = 24
_BREAKS = word_set(", ; . ? but because since otherwise cause so though whereas")
_ADDRESSEES = word_set(
    "you we please and just so also ever should must can may do will is are to claude agent does did"
)
_NEW_ORDERS = word_set("use always stay keep leave avoid quit stick")
_INTERJECTIONS = (["no"], ["no", "no"], ["stop"], ["ok"], ["okay"], ["yes"])
_CONDITIONS = "without|unless|until|before|if|when|whenever|while|after|during|friday|weekend"
_CONSENT = "ask|me|my|i|permission|approval|confirm|confirmation|tell|check$|instructed|requested|dry run"
# These name an occasion on which a rule applies as on any other.
_OCCASIONS = """even|every|each|done|finish|ever|matter|when run|when use|when call|when you|when spawn
    when write|when merge|when commit|when push|when install|when open|when create|whenever you|if you must
    if you have to|if you spawn"""


class Clause:
    def __init__(self, words: list[Word], sentence: int) -> None:
        self.words = words
        self.sentence = sentence
        self.stance: Stance = read_stance(words)

    @property
    def forbids(self) -> bool:
        return self.stance in ("ban", "ask")

    @property
    def reports_harm(self) -> bool:
        return self.stance == "neutral" and self.has(HARMS)

    @property
    def is_complaint(self) -> bool:
        """Whether it tells what the agent did."""
        opening = takewhile(lambda word: word.is_any(FILLER), self.words[:2])
        is_order = self.words[0].low == "leave"
        return self.stance == "neutral" and not is_order and any(w.low in ("you", "your") for w in opening)

    @property
    def opens_with_a_place(self) -> bool:
        return self.words[0].low in ("in", "inside", "under", "on")

    def reworded(self, words: list[Word]) -> "Clause":
        other = Clause(words, self.sentence)
        other.stance = self.stance
        return other

    def has(self, phrases: str) -> bool:
        return bool(locate(self.words, phrases))


def read_clauses(rule: str) -> list[Clause]:
    clauses: list[Clause] = []
    current: list[Word] = []
    sentence = 0
    words = read_words(rule[:MAX_RULE_LENGTH])
    for position, word in enumerate([*words, Word(".")]):
        is_break = word.low in _BREAKS and not word.is_quoted and not _says_so(word, current)
        if word.low == "but" and locate(current[-3:], "anything|nothing|everything|anywhere"):
            word, is_break = Word("except"), False
        if current and (is_break or _turns(current, [word, *words[position + 1 : position + 2]])):
            if [each.low for each in current] not in _INTERJECTIONS or (clauses and word.low == "."):
                clauses.append(Clause(current, sentence))
            current = []
        if not is_break:
            current.append(word)
        elif word.low in ".?;":
            sentence += 1
    del clauses[_MAX_CLAUSES:]
    _continue_lists(clauses)
    _read_contrasts(clauses)
    return clauses


def joined(clauses: list[Clause]) -> list[Word]:
    return [word for clause in clauses for word in [*clause.words, Word("and")]]


def with_place(clauses: list[Clause], position: int) -> list[Word]:
    """A clause with the place that a neighbour sets, as in "in src/, named exports only"."""
    own = clauses[position]
    beside = [
        clause
        for clause in clauses[max(position - 1, 0) : position + 2]
        if clause is not own and clause.sentence == own.sentence and clause.opens_with_a_place
    ]
    places = [word for clause in beside if clause.stance != "permit" for word in clause.words[:2]]
    return [*places, *own.words]


def condition(clauses: list[Clause], position: int) -> list[Word]:
    """What a clause hangs on that no tool call shows, such as "without running the tests"."""
    clause = clauses[position]
    neighbours = [
        other.words
        for other in clauses[max(position - 1, 0) : position + 2]
        if other is not clause
        and other.sentence == clause.sentence
        and (
            other.words[0].low in ("if", "when", "while", "unless", "until") or other.words[-1].low == "when"
        )
    ]
    start = locate(clause.words, _CONDITIONS)
    if start and clause.words[start.start].is_chinese and locate(clause.words[:1], "run|use|write|commit"):
        # Chinese puts "when" after the occasion: "run mvn when" is "when you run mvn".
        start = range(0) if clause.words[start.start].low == "when" else start
    if start and clause.stance != "ask" and not locate(clause.words[: start.start], "even"):
        neighbours.append(clause.words[start.start :])
    return next((words for words in neighbours if not _leaves_the_rule_whole(words)), [])


def _leaves_the_rule_whole(hinge: list[Word]) -> bool:
    """True for "without my approval". In "without a cache is time I don't have" nobody's consent is meant."""
    own = list(takewhile(lambda word: word.low != "is", hinge)) if hinge[0].low == "without" else hinge
    return bool(locate(own, _CONSENT) or locate(hinge, _OCCASIONS))


def _says_so(word: Word, before: list[Word]) -> bool:
    """Whether a "so" is within a clause: "unless I say so", "editing X so it passes is cheating"."""
    if word.low != "so" or not before:
        return False
    is_unfinished = before[0].low.endswith("ing") and not locate(
        before, f"is|are|need|nothing|anything|{HARMS}"
    )
    return is_unfinished or bool(locate(before[-1:], "say|said|do"))


def _turns(before: list[Word], ahead: list[Word]) -> bool:
    """Whether a contrast starts here, as in "pnpm | not npm" or "no npm | use pnpm"."""
    word, following, last = ahead[0].low, ahead[-1].low, before[-1].low
    is_negated = any(each.low in NEGATIONS for each in before)
    if word in ("instead", "rather", "other", "apart"):
        return following in ("than", "from") or (word, following) == ("instead", "of")
    if word == "except":  # unless it is Python's
        return last not in ("bare", "an", "empty", "broad", "blanket", "try", "no", "naked", "silent", "use")
    if (word == "use" and [each.low for each in before] == ["no"]) or (last == "and" and word in _NEW_ORDERS):
        return True
    if word == "whatever":
        return is_negated and following in ("the", "it", "happens")
    if word == "than":
        return last not in ("rather", "other") and bool(locate(before, "rather|prefer|sooner"))
    if word == "over":
        is_a_name = len(before) == 1 and not before[0].is_any(FILLER) and following != "the"
        return is_a_name or bool(locate(before, "prefer|use|favor|favour|choose"))
    if word in ("not", "never", "dont", "no") and not is_negated:
        if last in _ADDRESSEES and last != "and":
            return False
        is_contrast = word == "not" and last not in ("i", "tell", "absolutely", "definitely", "rather")
        is_contrast = is_contrast and following != "to"
        return is_contrast or last == "and" or bool(locate(before, "use|always|prefer|only"))
    if word in ("use", "always") and is_negated:
        return not before[-1].is_any(FILLER) and not (ahead[0].is_chinese and before[-1].is_chinese)
    return False


def _continue_lists(clauses: list[Clause]) -> None:
    """In "no npm, yarn or bun" the ban reaches the end of the list, and in "a, b and c are out" its start."""
    for start, clause in enumerate(clauses):
        if not clause.words or not (clause.forbids or clause.words[-1].low.endswith("/")):
            continue
        for end, item in enumerate(clauses[start + 1 : start + 6], start + 1):
            if not _is_item(item, clause):
                break
            if item.has("or|nor") or (item.has("and") and len(item.words) < 5):
                _absorb(clause, clauses[start + 1 : end + 1], at=len(clause.words))
                break
        if locate(clause.words[1:4], "and|or") and not clause.words[0].is_any(FILLER):
            items = [item for item in clauses[:start] if _is_item(item, clause) and len(item.words) < 3]
            _absorb(clause, items, at=0)
    clauses[:] = [clause for clause in clauses if clause.words]


def _is_item(item: Clause, clause: Clause) -> bool:
    return (
        bool(item.words)
        and item.stance == "neutral"
        and item.sentence == clause.sentence
        and not item.has("is|are|it|i|we|they")
    )


def _absorb(clause: Clause, items: list[Clause], at: int) -> None:
    joined = [word for item in items for word in [Word("or"), *item.words]]
    clause.words[at:at] = joined if at else joined[1:] + joined[:1]
    for item in items:
        item.words = []


def _read_contrasts(clauses: list[Clause]) -> None:
    """Stances that only a neighbour shows."""
    for position, clause in enumerate(clauses):
        first = clause.words[0].low
        previous = clauses[position - 1] if position else None
        is_ruled = previous and (previous.forbids or previous.stance == "want")
        if previous and is_ruled and first in ("except", "other", "apart", "besides"):
            # "Use nothing but pnpm" chooses, where "no sudo except for apt" excuses.
            clause.stance = "want" if previous.has("use anything|use nothing") else "permit"
        elif (first == "i" and clause.stance == "neutral" and _divides_work(clause, clauses)) or (
            previous and previous.forbids and first in PREPOSITIONS and clause.has("either|too|as well")
        ):
            clause.stance = "ban"


def _divides_work(clause: Clause, clauses: list[Clause]) -> bool:
    """True for the second half of "you write the code, I commit"."""
    if clause.has("i will") and len(clause.words) < 7:
        return True
    is_present = not any(word.low.endswith("ed") for word in clause.words[1:2])
    if (
        is_present
        and locate(clause.words[1:2], DOING)
        and [word.low for word in clause.words[2:]] == ["them"]
    ):
        return True
    is_short = 1 < len(clause.words) < 6 and is_present
    return is_short and any(other.words[0].low == "you" and len(other.words) < 7 for other in clauses)
