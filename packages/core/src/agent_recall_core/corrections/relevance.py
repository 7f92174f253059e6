"""Chooses the rules that bear on a prompt, a tool call or a goal."""

from collections import Counter
from collections.abc import Iterable

from agent_recall_core.corrections.rule import Rule
from agent_recall_core.guards.call import ToolCall
from agent_recall_core.guards.guard import Guard
from agent_recall_core.text.tokens import keywords

# Words that make a sentence a rule, and say nothing of what it is about.
_RULE_WORDS = """no not never always don't must use only ever stop instead now here project repo ask first
    make sure want need keep run thing anymore denies asks warns
    不要 以后 永远 必须 禁止 直接 要用 项目"""


def subject_of(text: str, guard: Guard | None = None) -> list[str]:
    """The terms by which a prompt or a goal is found to bear on the rule."""
    generic = set(keywords(_RULE_WORDS))
    return [term for term in keywords(f"{text} {guard.describe() if guard else ''}") if term not in generic]


def bearing_on(rules: Iterable[Rule], text: str, min_overlap: int = 2) -> list[Rule]:
    """The rules that share enough terms with a text, best first. One rare term is enough for a short rule."""
    wanted = set(keywords(text))
    matches = [(rule, shared) for rule in rules if (shared := wanted.intersection(rule.keywords))]
    holders = Counter(term for _, shared in matches for term in shared)
    scored = []
    for rule, shared in matches:
        rarity = sum(1 / holders[term] for term in shared)
        if len(shared) >= min_overlap or (len(rule.keywords) <= 6 and rarity >= 1 / 3 and min_overlap <= 2):
            scored.append((rarity, rule.created, rule))
    return [rule for *_, rule in sorted(scored, key=lambda item: item[:2], reverse=True)]


def for_prompt(rules: Iterable[Rule], words: str) -> list[Rule]:
    """The rules to show beside a prompt, best first."""
    said = set(keywords(words))
    return bearing_on((rule for rule in rules if len(said.intersection(rule.keywords)) > 1), words)


def for_call(rules: Iterable[Rule], call: ToolCall) -> list[Rule]:
    """The rules on whose subject a call is, best first."""
    commands = [" ".join([command.program, *command.operands[:1]]) for command in call.commands]
    return for_prompt(rules, " ".join(commands))
