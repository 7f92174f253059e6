"""Completes a ban that leans on its neighbours, such as "never do that again" or "but not on main"."""

from collections.abc import Iterator
from itertools import takewhile

from agent_recall_core.guards.compiler.code import named_libraries
from agent_recall_core.guards.compiler.files import CHANGES, named_paths, spelled_paths
from agent_recall_core.guards.compiler.literals import spelled_commands
from agent_recall_core.guards.language.clauses import Clause
from agent_recall_core.guards.language.cues import NEGATIONS, PREPOSITIONS, is_light, locate, locate_all
from agent_recall_core.guards.language.words import Word, word_set
from agent_recall_core.guards.vocabulary.tools import CONTROL_PROGRAMS, SUBCOMMANDS

_PRONOUNS = word_set("it they that them those these this one another any")
# Verbs and nouns that point at a subject without being one.
_POINTING = word_set(
    """edit touch modify hand-edit alone read open delete file folder back add bring import reintroduce patch
    write start launch create command flag option new second trigger install answer fix solution appear show
    belong come type append cat grep peek reappear"""
)
_A_FILE = "that file|this file|those files|these files|that folder|this folder"
_A_COMMAND = "that command|this command|it command|that flag|this flag|that option"
_ONLY_TOLD = "i always|already|i keep|is always|you keep|comes from|only copy|only there|need a"
_COPULAS = word_set("is are was were has have get gets comes come")
_CHOICES = """project|repository|here|shop|replaced|is our|are our|our standard|everywhere|only|all the way
    through|we are|please|default|house style|for reading|for everything|for all"""


def readings(clauses: list[Clause], position: int) -> Iterator[list[Word]]:
    """The words of a ban, and then the same with more and more taken from other clauses."""
    words = clauses[position].words
    before = clauses[max(position - 3, 0) : position]
    previous = before[-1] if before else None
    if previous and previous.stance == "neutral" and previous.opens_with_a_place:
        words = words + list(takewhile(lambda word: word.low not in ("it", "we"), previous.words))
    if locate(words, "there") and not named_paths(words):
        places = [other.words[at] for other in before for at in spelled_paths(other.words)]
        words = [*words, Word("in"), *places[-1:]] if places else words
    yield from _with_antecedent(words, before)
    yield from _as_subcommand(words, clauses[0].words)
    if locate(words, "none of these|none of those|none of it|any of these") and not _own_words(words):
        yield [Word("never"), *(word for other in before for word in [*other.words, Word("or")])]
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
            if not (_is_offered(other) or other.has("except") or (other.forbids and other.has("without"))):
                yield _in_place_of_pronoun(words, _topic(other.words))
                yield [*other.words, Word("and"), *words]


def wishes(clauses: list[Clause], position: int) -> Iterator[list[Word]]:
    """The words of a demand, and then with the "it" of "only run it with -p" filled in."""
    words = clauses[position].words
    yield words
    if position and not clauses[position - 1].forbids and (pronoun := locate(words, "it|them")):
        earlier = clauses[position - 1].words
        subject = _command(earlier) or (earlier if locate(earlier[:1], "whenever|when") else [])
        yield [*words[: pronoun.start], *subject, *words[pronoun.stop :]]


def states_a_choice(clause: Clause) -> bool:
    """True for "this is a pnpm repo"."""
    is_brief = sum(not is_light(word) for word in clause.words) < 5
    is_against = clause.reports_harm or clause.has("has no")
    return clause.stance == "neutral" and is_brief and clause.has(_CHOICES) and not is_against


def _with_antecedent(words: list[Word], before: list[Clause]) -> Iterator[list[Word]]:
    """The ban with "it" or "that file" replaced by what an earlier clause names."""
    earlier = [other for other in reversed(before) if not _is_offered(other)]
    if pointer := locate(words, _A_FILE) or locate(words, "old ones|existing ones")[1:]:
        names = [_path(other.words) for other in reversed(before)]
    elif pointer := locate(words, _A_COMMAND):
        names = [_command(other.words) for other in earlier]
    elif pointer := _lone_pronoun(words):
        kinds = (_path, _command, _library) if locate(words, CHANGES) else (_command, _library, _path)
        names = [kind(other.words) for other in earlier for kind in kinds]
    elif pointer := locate(words, "to it|on it")[1:]:
        names = [_described(other.words) for other in reversed(before)]
    elif not _own_words(words) and words[-1].is_chinese:  # which leaves the pronoun out
        pointer, names = range(len(words), len(words)), [_command(other.words) for other in earlier[:1]]
    else:
        return
    for name in filter(None, names):
        yield [*words[: pointer.start], *name, *words[pointer.stop :]]


def _lone_pronoun(words: list[Word]) -> range:
    """A pronoun that is what the ban is about: "never import it", "nothing in it is changed"."""
    pronoun = locate(words, "it|them|they")
    lead = words[: pronoun.start]
    if not pronoun or _own_words(lead) or locate(words[pronoun.stop :][:1], "be"):
        return range(0)
    if locate(words, "it is not") and _own_words(words):  # "it is not stuck" only describes
        return range(0)
    is_object = bool(lead) and not is_light(lead[-1])
    return pronoun if is_object or _points_elsewhere(words) or locate(lead, "nothing in") else range(0)


def _described(words: list[Word]) -> list[Word]:
    """The subject of "port 3000 is my other app"."""
    subject = _topic(words)
    return subject if len(subject) < min(3, len(words)) and not any(map(is_light, subject)) else []


def _path(words: list[Word]) -> list[Word]:
    named = words[: locate(words, "except|apart from|other than").start or None]
    return [words[position] for position in spelled_paths(named)][:1]


def _command(words: list[Word]) -> list[Word]:
    """The commands that a clause opens with, or that are spelled out further on."""
    commands = spelled_commands(words)
    first = next((each.span for each in commands if not (each.is_bare and each.span.start)), None)
    if not first or _path(words[: first.stop]):
        return []
    listed = [each.span for each in commands if each.span.start == first.stop + 1]
    is_a_list = listed and locate(words[first.stop :][:1], "and|or")
    return words[first.start : listed[0].stop if is_a_list else first.stop]


def _library(words: list[Word]) -> list[Word]:
    """The libraries that are a clause's subject, as in "pandas adds 200MB", but not "celery purge"."""
    subject = list(takewhile(lambda word: word.low in ("and", "or") or named_libraries([word]), words))
    verb = words[len(subject) :][:1]
    has_verb = all(word.low in _COPULAS or (word.text.islower() and word.low[-1] in "sd") for word in verb)
    return subject if has_verb and named_libraries(subject) else []


def _as_subcommand(words: list[Word], opening: list[Word]) -> Iterator[list[Word]]:
    """For "helm: lint and diff only, no upgrade"."""
    own = [word for word in words if not is_light(word)]
    is_headed = len(opening) == 1 and opening[0].low in CONTROL_PROGRAMS
    if is_headed and len(own) == 1 and own[0].low in SUBCOMMANDS:
        yield [Word("never"), *opening, *own]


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
    is_chosen = clause.stance == "want" and not clause.has(_ONLY_TOLD)
    return clause.stance == "permit" or is_chosen or (states_a_choice(clause) and not clause.has("you"))


def _topic(words: list[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.low not in _COPULAS and not word.is_stance, words))


def _in_place_of_pronoun(words: list[Word], topic: list[Word]) -> list[Word]:
    spots = [position for position, word in enumerate(words) if word.low in _PRONOUNS]
    spot = spots[-1] if spots else len(words)
    return [*words[:spot], *topic, *words[spot + 1 :]]
