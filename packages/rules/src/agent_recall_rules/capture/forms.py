"""Reads from a sentence's structure how surely it orders something for good."""

from enum import IntEnum
from itertools import pairwise

from agent_recall_rules.capture import chinese, european, grammar
from agent_recall_rules.capture.lexicon import WORD_CLASS
from agent_recall_rules.capture.model_tokens import tokenize
from agent_recall_rules.capture.orders import Order, is_doubtful, is_work_verb, parse, split_openers
from agent_recall_rules.capture.scope import is_everywhere, without_everywhere
from agent_recall_rules.language.phrases import contains, ending, opening, without

_LONGEST = 45
_DOCUMENTS = frozenset(["<file>", "readme", "changelog", "docs", "documentation"])


class Form(IntEnum):
    NONE = 0
    BARE = 1
    """As "use pnpm, not npm": a rule when it is said alone, but beside a task it may be part of the task."""
    HABITUAL = 2
    """As "never use floats": beside a task, it may describe the program."""
    WORKFLOW = 3
    """As "never force push": about the way of working, though a specification may have such lines too."""
    STANDING = 4
    """As "from now on answer in Chinese": it says itself that it outlasts the task."""


def form_of(sentence: str) -> Form:
    text = without_everywhere(sentence)
    if chinese.is_standing_rule(text):
        return Form.STANDING
    # The tokenizer would make a placeholder of the one file name that the grammar knows.
    tokens = [".env" if token == "dotenv" else token for token in tokenize(text.replace(" .env", " dotenv "))]
    if "…" in text or len(tokens) > _LONGEST:
        return Form.NONE
    if european.is_rule(tokens):
        return Form.HABITUAL
    order = parse(tokens)
    if is_doubtful(order.words) or _is_plan(tokens):
        return Form.NONE
    is_for_good = is_everywhere(sentence) or contains(tokens, grammar.HENCEFORTH)
    if _is_lasting_choice(order):
        return Form.STANDING if is_for_good else Form.WORKFLOW if order.is_custom else Form.BARE
    form = _form_of_order(order, is_for_good=is_for_good)
    is_addressed = any("you" in opener or "remember" in opener for opener in order.openers)
    if form is Form.HABITUAL and (is_addressed or _is_about_workflow(order.words)):
        return Form.WORKFLOW
    return form


def is_task(sentence: str) -> bool:
    """Whether a sentence that is no rule asks for work."""
    _, words = split_openers(tokenize(sentence))
    words = words[1:] if words[:1] in (["now"], ["then"], ["just"]) else words
    is_imperative = bool(words) and words[0] in grammar.TASK_VERBS
    return is_imperative or words[:2] in (["i", "want"], ["i", "need"]) or chinese.is_task(sentence)


def _form_of_order(order: Order, *, is_for_good: bool) -> Form:
    is_listed = any(opener in grammar.HEADINGS for opener in order.openers)
    is_for_good = is_for_good or _recurs(order.words)
    if not _is_imperative(order, is_marked=is_for_good or bool(order.adverb)):
        return Form.BARE if is_listed and order.openers[-1] == ("no",) else Form.NONE
    may_be_the_programs = _has_shared_verb(order.imperative) and not _names_work(order.words)
    if is_for_good or _is_upkeep(order.imperative):
        return Form.HABITUAL if may_be_the_programs else Form.STANDING
    if _is_habit(order) and not may_be_the_programs:
        return Form.HABITUAL
    stops_a_habit = order.imperative[0] == "stop" and _has_general_object(order.imperative)
    return Form.BARE if is_listed or stops_a_habit else Form.NONE


def _is_imperative(order: Order, *, is_marked: bool) -> bool:
    """Whether it has a verb that an agent can obey, and what the verb applies to."""
    if not order.imperative:
        return False
    verb, *rest = order.imperative
    # "We never use the result" is an observation.
    if order.is_custom and rest[:1] == ["the"]:
        return False
    if verb in ("be", "stop", "avoid") and len(rest) > 1:
        return rest[0].endswith("ing") and (
            is_work_verb(rest[0]) or (verb == "avoid" and _names_work(order.words))
        )
    if verb in grammar.WORK_VERBS:
        return bool(rest) or verb in grammar.INTRANSITIVES
    # After "never" or "from now on", any verb will do whose object is a thing of work: "never cd into dist/".
    is_bare_verb = verb.isalpha() and not verb.endswith(("ed", "ing", "s")) and verb not in grammar.NOT_ORDERS
    is_to_the_user = verb in ("show", "send") and rest[:1] == ["me"]
    is_addressed = not order.is_custom and (bool(order.adverb) or _is_verb_then_object(rest))
    return is_marked and (is_to_the_user or (is_bare_verb and is_addressed and _names_work(rest)))


def _is_verb_then_object(rest: list[str]) -> bool:
    """A word before "the" or "a" is a verb, where "from now on prices include tax" opens with a noun."""
    return bool(rest) and rest[0] in grammar.DETERMINERS


def _is_habit(order: Order) -> bool:
    words = [word for word in order.imperative if word not in ("!", "please")]
    if order.adverb or (",", "never") in pairwise(words) or ending(words, grammar.ONGOING):
        return True
    # "When you write tests" is any time, where "when you write the test" is this time.
    return order.occasion[:1] == ["when"] and _has_general_object(order.occasion)


def _has_general_object(words: list[str]) -> bool:
    """Whether it speaks of a kind of work, such as "comments", and not of "the comments"."""
    has_plural = any(word.endswith("s") and _names_work([word]) for word in words)
    return has_plural and "the" not in words and any(map(is_work_verb, words[:3]))


def _recurs(words: list[str]) -> bool:
    """Whether it names an occasion that comes again and again, which "whenever you are ready" does not."""
    for at, word in enumerate(words):
        names_work = not grammar.TASK_VERBS.isdisjoint(words[at + 2 : at + 4])
        is_invitation = word in ("whenever", "anytime", "any") and not names_work
        if opening(words[at:], grammar.EACH_TIME) and not is_invitation:
            return True
    return False


def _is_upkeep(imperative: list[str]) -> bool:
    """Keeping a document up to date has no end."""
    if "keep" not in imperative or _DOCUMENTS.isdisjoint(imperative):
        return False
    kept = imperative[imperative.index("keep") :]
    return contains(kept[:8], grammar.UP_TO_DATE) and "is" not in kept


def _is_plan(tokens: list[str]) -> bool:
    """As "in the future we should move to Postgres"."""
    return "future" in tokens and "we" in tokens and "always" not in tokens and "never" not in tokens


def _is_lasting_choice(order: Order) -> bool:
    """Whether the whole sentence picks one tool over another, or bans what no single task is about."""
    words = without([*order.negation, *order.imperative], grammar.ASIDES)
    if order.occasion or order.adverb:
        return False
    if order.negation and tuple(words[len(order.negation) :]) in grammar.LASTING_BANS:
        return True
    is_correction = order.is_custom or ("no",) in order.openers
    return tuple(words) in grammar.TOOL_CHOICES or (is_correction and words == ["use", "<tool>"])


def _has_shared_verb(imperative: list[str]) -> bool:
    verb = imperative[0]
    return verb in grammar.SHARED_VERBS or (verb in grammar.SHARED_WITH_THE and "the" in imperative)


def _names_work(words: list[str]) -> bool:
    return _is_about_workflow(words) or not grammar.WORK_OBJECTS.isdisjoint(words)


def _is_about_workflow(words: list[str]) -> bool:
    return any(word in grammar.WORKFLOW or WORD_CLASS.get(word) == "<git>" for word in words)
