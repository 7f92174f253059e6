"""Reads from a sentence's structure how surely it orders something for good."""

from enum import IntEnum
from itertools import pairwise

from agent_recall_core.capture import grammar
from agent_recall_core.capture.grammar import Phrases
from agent_recall_core.capture.lexicon import WORD_CLASS
from agent_recall_core.capture.scope import is_everywhere, without_everywhere
from agent_recall_core.capture.tokens import tokenize
from agent_recall_core.text.tokens import is_unspaced

_LONGEST = 40
_TOOL_CHOICES = grammar.phrases(
    """use <tool> not <tool> | use <tool> and not <tool> | use <tool> instead of <tool> |
    use <tool> rather than <tool> | dont use <tool> use <tool> | do not use <tool> use <tool> |
    stop using <tool> use <tool> | stop using <tool> | 不要 用 <tool> 用 <tool> | 别 用 <tool> 用 <tool> |
    用 <tool> 不要 用 <tool> | 不要 用 <tool>"""
)
_TRAILING = grammar.phrases(
    "instead | please | anymore | again | here | in this repo | in this project | in <folder>"
)
_DOCUMENTS = frozenset(["<file>", "readme", "changelog", "docs", "documentation"])
_OPENERS = (*grammar.HENCEFORTH, *grammar.HEADINGS, *grammar.PLACES, *grammar.SUBJECTS, *grammar.FILLERS)


class Form(IntEnum):
    NONE = 0
    BARE = 1
    """"use pnpm, not npm": a rule when it is said alone, but beside a task it may be part of the task."""
    HABITUAL = 2
    """"never use floats": beside a task, it may describe the program."""
    WORKFLOW = 3
    """"never force push": about the way of working, though a specification may have such lines too."""
    STANDING = 4
    """"from now on answer in Chinese": it says itself that it outlasts the task."""


def form_of(sentence: str) -> Form:
    text = without_everywhere(sentence)
    if any(map(is_unspaced, text)) and _is_chinese_rule(text):
        return Form.STANDING
    # The tokenizer would make a placeholder of the one file name that the grammar knows.
    tokens = [".env" if token == "dotenv" else token for token in tokenize(text.replace(" .env", " dotenv "))]
    openers, words = _split_openers(tokens)
    if ("can", "you") in openers or ("could", "you") in openers:
        words = [word for word in words if word != "?"]
    if not words or "…" in text or len(words) > _LONGEST or _is_doubtful(words):
        return Form.NONE
    # "In the future we should move to Postgres" is a plan.
    if "future" in tokens and "we" in tokens and "always" not in tokens and "never" not in tokens:
        return Form.NONE
    is_for_good = is_everywhere(sentence) or _contains(tokens, grammar.HENCEFORTH)
    form = _form_of_order(words, openers, is_for_good=is_for_good)
    return Form.WORKFLOW if form is Form.HABITUAL and _is_about_workflow(words) else form


def is_task(sentence: str) -> bool:
    """Whether a sentence that is no rule asks for work."""
    if any(request in sentence for request in grammar.CHINESE_TASKS):
        return True
    _, words = _split_openers(tokenize(sentence))
    words = words[1:] if words[:1] in (["now"], ["then"], ["just"]) else words
    return bool(words) and (words[0] in grammar.TASK_VERBS or words[:2] in (["i", "want"], ["i", "need"]))


def _form_of_order(sentence: list[str], openers: list[tuple[str, ...]], *, is_for_good: bool) -> Form:
    words = sentence
    occasion = _opening(words, grammar.EACH_TIME + grammar.CONDITIONS)
    if occasion:
        words = _main_clause(words)
    is_custom = words[:1] == ["we"]
    words = words[1:] if is_custom else _without_work_product(words)
    adverb = _opening(words, grammar.ALWAYS_OR_NEVER)
    order = words[len(adverb or _opening(words, grammar.NEGATIONS)) :]
    is_listed = any(opener in grammar.HEADINGS for opener in openers)
    if _is_lasting_choice(words, is_correction=is_custom or ("no",) in openers) and not occasion:
        return Form.STANDING if is_for_good else Form.BARE
    if not _is_order(order) and not (adverb and not is_custom and _is_order_about_work(order)):
        is_ban = is_listed and openers[-1] == ("no",)
        return Form.BARE if is_ban else Form.NONE
    # "We never use the result" is an observation.
    if is_custom and order[1:2] == ["the"]:
        return Form.NONE
    may_be_the_programs = _is_shared(order) and not _names_work(sentence)
    if is_for_good or _is_upkeep(order) or _recurs(sentence):
        return Form.HABITUAL if may_be_the_programs else Form.STANDING
    if may_be_the_programs and not is_listed:
        return Form.NONE
    if adverb or (",", "never") in pairwise(order) or _ends_with(order, grammar.ONGOING):
        return Form.HABITUAL
    return Form.BARE if is_listed else Form.NONE


def _split_openers(tokens: list[str]) -> tuple[list[tuple[str, ...]], list[str]]:
    """The phrases before the order itself, such as "from now on" and "you must"; and the rest."""
    openers = []
    while opener := max(_opening(tokens, _OPENERS), _package(tokens), key=len):
        openers.append(opener)
        tokens = tokens[len(opener) :]
    return openers, tokens


def _opening(words: list[str], among: Phrases) -> tuple[str, ...]:
    matches = [phrase for phrase in among if tuple(words[: len(phrase)]) == phrase]
    return max(matches, key=len, default=())


def _package(words: list[str]) -> tuple[str, ...]:
    """An opening such as "in the web package"."""
    names_one = words[:2] in (["in", "the"], ["for", "the"]) and words[3:4] in (
        ["package"],
        ["crate"],
        ["workspace"],
    )
    return tuple(words[:4]) if names_one else ()


def _contains(words: list[str], among: Phrases) -> bool:
    return any(_opening(words[at:], among) for at in range(len(words)))


def _ends_with(words: list[str], among: Phrases) -> bool:
    words = [word for word in words if word not in ("!", "please")]
    return any(tuple(words[-len(phrase) :]) == phrase for phrase in among)


def _main_clause(words: list[str]) -> list[str]:
    """What follows a clause such as "whenever you add a route", with or without a comma."""
    for at in range(2, len(words) - 1):
        word = words[at]
        if word in (",", ":"):
            return _split_openers(words[at:])[1]
        has_subject = words[at - 1] in ("i", "you", "we", "to", "and", "or", *grammar.DETERMINERS)
        takes_object = word in grammar.WORK_VERBS and words[at + 1] in grammar.DETERMINERS
        if not has_subject and (takes_object or word in ("always", "never")):
            return words[at:]
    return []


def _without_work_product(words: list[str]) -> list[str]:
    """Read "commit messages must always be short" as the order "always keep short"."""
    for at, word in enumerate(words[:3]):
        modal, adverb, verb, *rest = [*words[at + 1 :], "", "", ""]
        if word in grammar.WORK_PRODUCTS and modal in ("should", "must") and adverb in ("always", "never"):
            return [adverb, "keep" if verb in ("be", "have") else verb, *filter(None, rest)]
    return words


def _is_order(words: list[str]) -> bool:
    """Whether the words are an imperative that an agent can follow, with what it applies to."""
    if not words:
        return False
    verb = words[0]
    if verb in ("be", "stop") and len(words) > 2:
        stem = words[1].removesuffix("ing")
        return stem != words[1] and not grammar.WORK_VERBS.isdisjoint([stem, f"{stem}e", stem[:-1]])
    return verb in grammar.WORK_VERBS and (len(words) > 1 or verb in grammar.INTRANSITIVES)


def _is_shared(order: list[str]) -> bool:
    return order[0] in grammar.SHARED_VERBS or (order[0] in grammar.SHARED_WITH_THE and "the" in order)


def _is_order_about_work(words: list[str]) -> bool:
    """An unlisted verb will do where the object is a tool, a path or the like: "never cd into vendor/"."""
    verb = words[0] if words else ""
    is_bare_verb = verb.isalpha() and not verb.endswith(("ed", "ing", "s")) and verb not in grammar.NOT_ORDERS
    return is_bare_verb and _is_about_workflow(words[1:])


def _names_work(words: list[str]) -> bool:
    return _is_about_workflow(words) or not grammar.WORK_OBJECTS.isdisjoint(words)


def _is_about_workflow(words: list[str]) -> bool:
    return any(word in grammar.WORKFLOW or WORD_CLASS.get(word) == "<git>" for word in words)


def _is_lasting_choice(words: list[str], *, is_correction: bool) -> bool:
    """Whether the whole sentence picks one tool over another, or bans what no single task is about."""
    words = [word for word in words if word not in (",", ".", "!", ";", "-")]
    for ending in _TRAILING:
        if tuple(words[-len(ending) :]) == ending:
            words = words[: -len(ending)]
    negation = _opening(words, grammar.NEGATIONS)
    if negation and tuple(words[len(negation) :]) in grammar.LASTING_BANS:
        return True
    return tuple(words) in _TOOL_CHOICES or (is_correction and words == ["use", "<tool>"])


def _recurs(words: list[str]) -> bool:
    """Whether it names an occasion that comes again and again, which "whenever you are ready" does not."""
    for at in range(len(words)):
        occasion = _opening(words[at:], grammar.EACH_TIME)
        is_invitation = words[at] in ("whenever", "anytime", "any") and grammar.TASK_VERBS.isdisjoint(
            words[at + 2 : at + 4]
        )
        if occasion and not is_invitation:
            return True
    return False


def _is_upkeep(order: list[str]) -> bool:
    """Keeping a document up to date has no end."""
    is_current = "updated" in order or ("to", "date") in pairwise(order)
    return "keep" in order and is_current and not _DOCUMENTS.isdisjoint(order)


def _is_doubtful(words: list[str]) -> bool:
    """Whether the sentence leans on its context, limits itself, or describes the program."""
    for phrase in (*grammar.HENCEFORTH, *grammar.PLACES):
        words = _without(words, phrase) if "this" in phrase or "now" in phrase else words
    has_noun = False
    for before, word in pairwise(["", *words]):
        is_relative = word == "that" and (before == "sure" or (before.endswith("s") and len(before) > 4))
        if word in grammar.DOUBTS or (word in grammar.REFERENCES and not is_relative):
            return True
        if word in ("it", "them", "its", "they", "there") and not has_noun:
            return True
        is_program_state = before in ("if", "when", "whenever") and word in ("the", "a", "an", "it", "there")
        if is_program_state or WORD_CLASS.get(word) == "<product>" or (before, word) == ("do", "so"):
            return True
        has_noun = has_noun or word in grammar.DETERMINERS or word.startswith("<")
    return False


def _without(words: list[str], phrase: tuple[str, ...]) -> list[str]:
    for at in range(len(words)):
        if tuple(words[at : at + len(phrase)]) == phrase:
            return words[:at] + words[at + len(phrase) :]
    return words


def _is_chinese_rule(text: str) -> bool:
    """The marker has to open the sentence, since "登录以后" only means "after logging in"."""
    while filler := next((filler for filler in grammar.CHINESE_FILLERS if text.startswith(filler)), ""):
        text = text.removeprefix(filler).lstrip("，,：: ")
    marker = next((marker for marker in grammar.CHINESE_HENCEFORTH if text.startswith(marker)), "")
    order = text.removeprefix(marker).replace("这个项目", "")
    if not marker or len(order) > 2 * _LONGEST or any(word in order for word in grammar.CHINESE_DOUBTS):
        return False
    # "每次都要重新登录" is a complaint, where "每次提交前都要跑测试" names an occasion.
    if marker == "每次" and not any(word in order for word in ("前", "后", "後", "完")):
        return False
    is_japanese = any("\u3040" <= char <= "\u30ff" for char in order)
    orders = any(word in order for word in grammar.CHINESE_ORDERS)
    return orders and not is_japanese and any(word in order for word in grammar.CHINESE_WORK)
