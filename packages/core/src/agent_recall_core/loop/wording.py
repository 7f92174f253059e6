"""What hooks say about rules. Text for the model states facts: orders would read as prompt injection."""

from collections.abc import Sequence

from agent_recall_core.corrections.rule import Rule
from agent_recall_core.text.fence import defuse
from agent_recall_core.text.lines import one_line

_MAX_QUOTED, _MAX_UNDONE = 3, 20


def quote(rule: Rule, limit: int = 400) -> str:
    return f'"{_clip(rule.text, limit)}"'


def own_words(rules: Sequence[Rule]) -> str:
    return "; ".join(
        f'{quote(rule)} (the user said: "{_clip(rule.said, 400)}")' if rule.said else quote(rule)
        for rule in rules[:_MAX_QUOTED]
    )


def retraction(rule: Rule) -> str:
    return f"agent-recall corrections retract {_clip(rule.id, 80)}"


def undoing(rules: Sequence[Rule]) -> str:
    commands = [*map(retraction, rules[:_MAX_UNDONE]), *["and more"] * (len(rules) > _MAX_UNDONE)]
    return f"To undo the rule{'s' * (len(rules) > 1)}: {'; '.join(commands)}"


def _clip(text: str, limit: int) -> str:
    return one_line(defuse(text), limit)
