"""Reads typed words as clauses: what each speaks for and against, and what kind of remark it is."""

from collections.abc import Iterator
from functools import lru_cache

from agent_recall_core.text.tokens import STOP_WORDS, is_unspaced, keywords
from agent_recall_rules.language.clauses import clauses
from agent_recall_rules.language.sentences import is_question, sentences
from agent_recall_rules.requests.markers import ARTICLES, KINDS_OF, LIGHT, SHORT_FORMS, from_chinese
from agent_recall_rules.requests.synonyms import EDGE, has_chinese, in_english

_LONGEST_MARKER = 4
_JOINERS = frozenset({"but", "so", "because", "since", "though", "although", "-", "--"})
_PAST = frozenset({"ran", "wrote", "did", "didnt", "made", "put", "left", "broke", "forgot", "keep", "never"})
_COPULAS = frozenset({"is", "are", "isnt", "arent"})
_NOT_DEEDS = frozenset({"need", "allowed", "permitted", "proceed"})
_ADVERBS = frozenset({"just", "still", "are", "have", "were", "also", "even", "always", "again"})
# What a negation makes of the marker that it governs: "no need", "don't mind", "don't forget".
_NEGATED = {
    "need": {"waive"},
    "object": {"permit", "indifferent"},
    "ban": {"permit"},
    "permit": {"not"},
    "fine": {"not"},
    "recant": {"told"},
    "undo": {"told"},
    "apply": {"not", "lapsed"},
    "want": {"not", "unwanted"},
    "alter": {"not"},
    "rule": {"rule", "lapsed", "that"},
}
_DENYING = frozenset({"not", "ban", "waive", "drop", "instead_of"})


Marker = tuple[str, set[str]]
"""A word, or a phrase of several, with its kinds."""


class Phrase:
    """Terms that stand together, such as "force push". `stance` is for, against, or when for a condition."""

    def __init__(self, stance: str, *, follows: str = "", is_definite: bool = False) -> None:
        self.terms: list[str] = []
        self.stance = stance
        self.follows = follows
        """The word before it, apart from articles."""
        self.is_definite = is_definite
        self.names_a_rule = False
        """Whether a word for a rule follows it, as in "the emoji rule"."""

    def with_stance(self, stance: str) -> "Phrase":
        other = Phrase(stance, is_definite=self.is_definite)
        other.terms = self.terms
        return other


class Clause:
    """`marks` are the kinds of its markers, those that a negation makes of them, `question`, and
    `did` if it says what the agent did.
    """

    def __init__(self, words: list[str], *, is_question: bool) -> None:
        self.words = words
        self.marks: set[str] = {"question"} if is_question else set()
        self.phrases: list[Phrase] = []
        self.markers = _negations_applied(list(_markers(words)))
        self.stances: list[str] = []
        """That of each of the `markers`."""
        self._read(self.markers)
        if words[0] == "if":
            self.marks.add("suppose")
        if _says_you_did(words):
            self.marks.add("did")

    def has(self, *kinds: str) -> bool:
        return not self.marks.isdisjoint(kinds)

    def terms(self, *stances: str) -> set[str]:
        """Its terms with one of these stances, or all of them."""
        chosen = (phrase for phrase in self.phrases if not stances or phrase.stance in stances)
        return {term for phrase in chosen for term in phrase.terms}

    def _read(self, items: list[Marker]) -> None:
        stance, phrase, previous, is_definite = "for", None, "", False
        for position, (word, kinds) in enumerate(items):
            if "fine" in kinds and (self.phrases or position or items[1:2] == [("to", set())]):
                self._approve()
            if "rule" in kinds and phrase:
                phrase.names_a_rule = True
            self.marks |= kinds
            stance = self._stance_after(word, kinds, stance, items[position + 1 :])
            self.stances.append(stance)
            if word in ARTICLES:
                is_definite = word not in ("a", "an", "any")
            elif terms := _terms(word, kinds):
                if phrase is None or phrase.stance != stance:
                    phrase = Phrase(stance, follows=previous, is_definite=is_definite)
                    self.phrases.append(phrase)
                phrase.terms += terms
            else:
                phrase, previous, is_definite = None, word, False

    def _approve(self) -> None:
        """ "Grep is fine" permits, where "the build is fine" and "it looks fine" only report."""
        is_report = not {"looks", "look", "works", "work", "worked", "ran", "runs"}.isdisjoint(self.words)
        if not is_report and not (self.phrases and self.phrases[0].is_definite):
            self.marks.add("permit")

    def _stance_after(self, word: str, kinds: set[str], stance: str, rest: list[Marker]) -> str:
        if "without" in kinds:
            if stance != "against":
                return "against"
            self._restate("when")  # "Never commit without tests" is for tests, and not against commits.
            return "for"
        if not kinds.isdisjoint(_DENYING):
            is_predicate = not _COPULAS.isdisjoint(self.words) and not kinds.isdisjoint(("ban", "waive"))
            if is_predicate or not any(_terms(*item) for item in rest):
                self._restate("against")  # "npm is not allowed"
            return "against"
        if word == "to" and "move" in self.marks:
            self.marks.add("switch")
            self._restate("when" if stance == "for" else stance)  # What was moved matters less than where to.
            return "for"
        if "when" in kinds:
            return "when"
        if word == "then" or (
            word == "and" and rest and rest[0][0] in LIGHT
        ):  # "skip lint and run the tests"
            return "for"
        if "permit" in kinds or (word in ("to", "with", "for") and "drop" in self.marks):
            return "for"
        return stance

    def _restate(self, stance: str) -> None:
        self.stances = [each if each == "when" else stance for each in self.stances]
        for phrase in self.phrases:
            if phrase.stance != "when":
                phrase.stance = stance


@lru_cache(maxsize=4)
def read_clauses(text: str) -> list[Clause]:
    typed = (text if len(text) <= 2 * EDGE else f"{text[:EDGE]}\n{text[-EDGE:]}").lower()
    english = in_english(from_chinese(typed)) if has_chinese(typed) else typed
    return [clause for sentence in sentences(english) for clause in clauses_of(sentence)]


def clauses_of(sentence: str) -> list[Clause]:
    """For a sentence in lower case, whose markers are in English."""
    found = ([word for word in map(_bare, clause) if word] for clause in clauses(sentence, _JOINERS))
    return [Clause(words, is_question=is_question(sentence)) for words in found if words]


def _bare(word: str) -> str:
    return word.replace("'", "").strip(".,;:!?()*")


def _markers(words: list[str]) -> Iterator[Marker]:
    """Each word, or the longest marker that starts at it, with its kinds."""
    start = 0
    while start < len(words):
        for size in range(_LONGEST_MARKER, 0, -1):
            phrase = "_".join(words[start : start + size])
            if phrase in KINDS_OF:
                break
        is_halt = phrase == "stop" and not "".join(words[start + 1 : start + 2]).endswith("ing")
        yield phrase, set() if is_halt else KINDS_OF.get(phrase, set())
        start += size


def _negations_applied(items: list[Marker]) -> list[Marker]:
    negation = None
    for position, (word, kinds) in enumerate(items):
        governed = next((kind for kind in _NEGATED if kind in kinds), None)
        if negation is not None and governed:
            items[negation] = (items[negation][0], items[negation][1] - {"not", "drop"} | {"joined"})
            items[position] = (word, _NEGATED[governed])
            negation = None
        elif "not" in kinds:
            negation = position
        elif word in LIGHT or _terms(word, kinds):
            negation = None if word not in ("really", "even") else negation
    return items


def _terms(word: str, kinds: set[str]) -> list[str]:
    if (kinds and "content" not in kinds) or word in LIGHT or word in STOP_WORDS:
        return []
    if word.startswith("`") and word.strip("`") in STOP_WORDS:
        return [word.strip("`")]
    if is_unspaced(word[0]) and len(word) == 1:  # what the glossary leaves over is mostly grammar
        return []
    if word.replace(".", "").isdigit():
        return [word]
    return keywords(SHORT_FORMS.get(word, word).replace("--no-", "no"))


def _says_you_did(words: list[str]) -> bool:
    """True for "you used", "you're still adding" and "did you", but not for "you can"."""
    for position, word in enumerate(words):
        if word in ("you", "u", "youre", "youve"):
            verb = next((later for later in words[position + 1 :] if later not in _ADVERBS), "")
            is_asked = words[position - 1 : position] in (["did"], ["didnt"], ["why"])
            if is_asked or verb in _PAST or (verb.endswith(("ed", "ing")) and verb not in _NOT_DEEDS):
                return True
    return False
