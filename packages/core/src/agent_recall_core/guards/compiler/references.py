"""Completes a ban that leans on its neighbours, such as "never do that again" or "but not on main"."""

from collections.abc import Iterator
from itertools import takewhile

from agent_recall_core.guards.compiler.files import CHANGES, named_paths, spelled_paths
from agent_recall_core.guards.language.clauses import Clause
from agent_recall_core.guards.language.cues import NEGATIONS, PREPOSITIONS, is_light, locate, locate_all
from agent_recall_core.guards.language.words import Word, word_set

_PRONOUNS = word_set("it they that them those these this one another any")
# Verbs and nouns that point at a subject without being one.
_POINTING = word_set(
    """edit touch modify hand-edit alone read open delete file folder back add bring import reintroduce patch
    write start launch create command flag option new second trigger install answer fix solution appear show
    belong come type append"""
)
_COPULAS = word_set("is are was were has have get gets comes come")
_CHOICES = """project|repository|here|shop|replaced|is our|are our|our standard|everywhere|only|all the way
    through|we are|please|default|house style|for reading|for everything|for all"""


def readings(clauses: list[Clause], position: int) -> Iterator[list[Word]]:
    """The words of a ban, and then the same with more and more taken from other clauses."""
    words = clauses[position].words
    before = clauses[max(position - 3, 0) : position]
    previous = before[-1] if before else None
    if previous and previous.stance == "neutral" and previous.opens_with_a_place:
        words = words + previous.words
    if locate(words, "there") and not named_paths(words):
        places = [other.words[at] for other in before for at in spelled_paths(other.words)]
        words = [*words, Word("in"), *places[-1:]] if places else words
    named = spelled_paths(previous.words) if previous and previous.stance == "neutral" else {}
    if previous and named and locate(words[:3], "it|them|they") and _points_elsewhere(words):
        yield _in_place_of_pronoun(words, [previous.words[min(named)]])
    shared = _shared_start(previous, words) if previous else []
    if not (
        shared and locate(words[:2], "for")
    ):  # "fine for reading, never for deleting" is no ban on deleting
        yield words
    if shared:
        yield [Word("never"), *shared, *(word for word in words if word.low not in NEGATIONS)]
    if _points_elsewhere(words):
        after = clauses[position + 1 : position + 2] if not _own_words(words) else []
        # A bare name after a ban is the replacement, as in "don't bring it back. dayjs."
        after = [other for other in after if len(other.words) > 1]
        for other in [*reversed(before), *after]:
            if not _is_offered(other):
                yield _in_place_of_pronoun(words, _topic(other.words))
                yield [*other.words, Word("and"), *words]


def states_a_choice(clause: Clause) -> bool:
    """True for "this is a pnpm repo"."""
    is_brief = sum(not is_light(word) for word in clause.words) < 5
    return clause.stance == "neutral" and is_brief and clause.has(_CHOICES) and not clause.reports_harm


def _shared_start(previous: Clause, words: list[Word]) -> list[Word]:
    """What "not dist/" leaves unsaid after "edit src/", or "never on main" after "rebasing is fine"."""
    opening = list(takewhile(lambda word: word.low in NEGATIONS or word.low in ("just", "absolutely"), words))
    rest = words[len(opening) :]
    if not opening or not rest or previous.forbids:
        return []
    if previous.has(f"{CHANGES}|put|write|go in|belong|live in|name|end in"):
        return [Word("edit" if previous.has(CHANGES) else "create")]
    if rest[0].low in PREPOSITIONS or locate(rest, "main|master|production"):
        lead = [word for word in previous.words if not word.is_stance]
        return list(takewhile(lambda word: word.low not in PREPOSITIONS, lead))
    if len(rest) == 1 and rest[0].low.endswith("ed") and previous.has("is|are|get"):
        return [*rest, *_topic(previous.words)]  # "nginx is reloaded, not restarted"
    if locate(rest[:2], "whole|entire|everything|all"):
        return [word for word in previous.words if not is_light(word)][:1]
    return []


def _own_words(words: list[Word]) -> list[Word]:
    return [
        word for word in words if not (is_light(word) or word.is_any(_POINTING) or locate([word], CHANGES))
    ]


def _points_elsewhere(words: list[Word]) -> bool:
    own = _own_words(words)
    if own and locate(words, "in it|in them|one is") and locate(words[:2], "no|the"):
        return False  # "no jargon in them" has a subject of its own
    has_pronoun = (
        any(word.low in _PRONOUNS - {"any", "this", "that"} for word in words) or words[-1].low == "that"
    )
    is_verb_final = words[-1].is_chinese and words[-1].is_any(_POINTING)
    if any(_is_objectless(words, span) for span in locate_all(words, CHANGES)):
        return True
    return not locate(words, "else|other|no exception") and (
        not own or (len(own) < 3 and (has_pronoun or is_verb_final))
    )


def _is_objectless(words: list[Word], verb: range) -> bool:
    """True for "hand edits get lost" and "editing it is a waste"."""
    return bool(locate(words[verb.stop :][:2], "is|are|get|will")) and is_light(words[verb.stop])


def _is_offered(clause: Clause) -> bool:
    is_chosen = clause.stance == "want" and not clause.has("i always|already|i keep|is always|you keep")
    return clause.stance == "permit" or is_chosen or (states_a_choice(clause) and not clause.has("you"))


def _topic(words: list[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.low not in _COPULAS and not word.is_stance, words))


def _in_place_of_pronoun(words: list[Word], topic: list[Word]) -> list[Word]:
    spots = [position for position, word in enumerate(words) if word.low in _PRONOUNS]
    spot = spots[-1] if spots else len(words)
    return [*words[:spot], *topic, *words[spot + 1 :]]
