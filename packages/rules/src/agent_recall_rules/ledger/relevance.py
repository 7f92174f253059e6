"""Chooses the rules that bear on a prompt, a tool call or a goal.

`for_call` runs after every tool call, so the tokenizer is imported only by what needs it.

A rule's subject comes from its words, its guard and a table of topics. One shared word is never a match,
and a long prompt must share more than a short one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.ledger.rule import Rule

if TYPE_CHECKING:
    from agent_recall_rules.guards.call import ToolCall
    from agent_recall_rules.guards.effect import FileEffect

# Terms that turn up in any talk about code, so that sharing one says little.
EVERYDAY = word_set(
    """test commit push build branch chang updat check fix error messag name function method class type
    data line page user app server valu set default list show work version packag command script output
    text time log api import export modul compon config featur case exist current specif one two main see
    yet way src dev"""
)
_ARTICLES = word_set("a an the my our your")
_LONGEST_PHRASE = 4
# Points for a phrase that asks for the rule's topic, a word of the rule, and a hint or an everyday word.
_ASK, _SHARED_WORD, _HINT = 3, 2, 1
# By the prompt's length in words: a long one has more to share by chance, and so must share more.
_POINTS_NEEDED = ((12, 2), (40, 3), (float("inf"), 5))
_READ_OF_PROMPT = 2000
_READ_OF_FILE = 20_000
_IMPORTING = ("import ", "from ", "use ", "using ", "require ", "} from ")
_AROUND_MODULES = str.maketrans(dict.fromkeys("\"'(),;{}", " "))


def for_prompt(rules: Iterable[Rule], words: str) -> list[Rule]:
    """The rules to show beside a prompt, best first. One shared word is never enough."""
    from agent_recall_core.text.tokens import keywords
    from agent_recall_rules.language.sentences import sentences

    typed = sentences(words[:_READ_OF_PROMPT])
    said = [(set(keywords(sentence)), phrases_in(plain_words(sentence))) for sentence in typed]
    all_terms = {term for terms, _ in said for term in terms}
    all_phrases = {phrase for _, phrases in said for phrase in phrases}
    length = len(plain_words(words[:_READ_OF_PROMPT]))
    needed = next(points for most_words, points in _POINTS_NEEDED if length <= most_words)
    scores = []
    for rule in rules:
        shared = all_terms.intersection(rule.about("terms"))
        hints = all_terms.intersection(rule.about("hints"))
        asks = all_phrases.intersection(rule.about("asks"))
        if asks or len(shared | hints) > 1:
            best = max(_evidence(shared & terms, hints & terms, asks & phrases) for terms, phrases in said)
            scores.append((best, rule))
    return _best_first((score, rule) for score, rule in scores if score >= needed)


def for_call(rules: Iterable[Rule], call: ToolCall) -> list[Rule]:
    """The rules on whose subject a call is, best first: by its command, its files or what it writes."""
    runs = _commands(call)
    written = "\n".join(effect.new[:_READ_OF_FILE] for effect in call.additions)
    modules = _modules(call, written)

    def score(rule: Rule) -> int:
        return (
            3 * (not runs.isdisjoint(rule.about("runs")))
            + 3 * (not modules.isdisjoint(rule.about("imports")))
            + 3 * any(code in written for code in rule.about("code"))
            + 3 * _is_tool(call, rule.about("tools"))
            + max((_closeness(effect, rule.about("files")) for effect in call.files[:20]), default=0)
        )

    scores = ((score(rule), rule) for rule in rules)
    return _best_first((points, rule) for points, rule in scores if points)


def bearing_on(rules: Iterable[Rule], text: str, min_overlap: int = 2) -> list[Rule]:
    """The rules that share enough terms with a text, best first. One rare term is enough for a short rule."""
    from agent_recall_core.text.tokens import keywords

    wanted = set(keywords(text))
    matches = [(rule, shared) for rule in rules if (shared := wanted.intersection(rule.keywords))]
    holders = Counter(term for _, shared in matches for term in shared)
    scored = []
    for rule, shared in matches:
        rarity = sum(1 / holders[term] for term in shared)
        if len(shared) >= min_overlap or (len(rule.keywords) <= 6 and rarity >= 1 / 3 and min_overlap <= 2):
            scored.append((rarity, rule.created, rule))
    return [rule for *_, rule in sorted(scored, key=lambda item: item[:2], reverse=True)]


def plain_words(text: str) -> list[str]:
    """Words without articles or a plural's ending. Stems would take "response" for "responsive"."""
    from agent_recall_core.text.tokens import is_unspaced, words

    found: list[str] = []
    for word in words(text.lower()):
        if is_unspaced(word[0]):
            found += word
        elif word not in _ARTICLES:
            found.append(word.removesuffix("s") if len(word) > 3 else word)
    return found


def phrases_in(words: list[str]) -> set[str]:
    sizes = range(1, _LONGEST_PHRASE + 1)
    return {" ".join(words[start : start + size]) for size in sizes for start in range(len(words))}


def _evidence(shared: set[str], hints: set[str], asks: set[str]) -> int:
    telling = shared - EVERYDAY
    if not asks and (len(shared | hints) < 2 or shared | hints <= EVERYDAY - hints):
        return 0
    return _ASK * len(asks) + _SHARED_WORD * len(telling) + _HINT * len((shared | hints) - telling)


def _best_first(scores: Iterable[tuple[int, Rule]]) -> list[Rule]:
    return [rule for _, rule in sorted(scores, key=lambda item: (item[0], item[1].created), reverse=True)]


def _commands(call: ToolCall) -> set[str]:
    """Each program that the call runs, alone and with its subcommand or script."""
    found = set()
    for command in call.commands:
        operands = [operand for operand in command.operands[:2] if operand != "run"]
        found |= {command.program, *command.via[:1]}
        found.update(f"{program} {name}" for name in operands[:1] for program in (command.program, "*"))
    return found


def _modules(call: ToolCall, written: str) -> set[str]:
    """The libraries that the call imports or installs, each with the packages that hold it."""
    lines = [
        line for line in written.splitlines() if line.lstrip().startswith(_IMPORTING) or "require(" in line
    ]
    names = " ".join(lines).lower().translate(_AROUND_MODULES).split()
    for command in call.commands:
        if not {"add", "install", "get"}.isdisjoint(command.operands[:2]):
            names += command.operands[1:]
    tops = (name.lstrip("@").replace("/", ".").replace(":", ".").partition(".")[0] for name in names)
    return {*names, *tops}


def _is_tool(call: ToolCall, names: Iterable[str]) -> bool:
    if not names:
        return False
    from agent_recall_rules.guards.globs import matches

    return any(matches(name, call.name.lower()) for name in names)


def _closeness(effect: FileEffect, globs: Iterable[str]) -> int:
    """A named file or folder counts even when it is read. A kind of file counts less, and when written."""
    closeness, path = 0, effect.location.path.lower()
    for glob in globs:
        name = glob.strip("*/.").lower()
        if name not in path and name.replace("_", "").replace(".", "").isalnum():
            continue  # The quick test, which most globs fail.
        is_kind = "*." in glob or glob.rstrip("/*") == "src"
        if not (is_kind and effect.kind == "read") and effect.location.is_in([glob]):
            closeness = max(closeness, 1 if is_kind else 2)
    return closeness
