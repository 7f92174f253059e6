"""Finds the decisions and rules in force that a statement goes against."""

from collections.abc import Iterable, Sequence

from agent_recall_core.api import Contradiction, Memory, Passage
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.alignment import decisions
from agent_recall_rules.comparison.choices import read_choices
from agent_recall_rules.comparison.compare import compare
from agent_recall_rules.comparison.opposites import rivals_of
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

_MAX_TERMS = 40
_MAX_FOUND = 5


def find(memory: Memory, statement: str, candidates: int = 30) -> list[Contradiction]:
    """The rules first, then the decisions that match best. It asks the index, and rescans nothing."""
    rules = in_force(rulebook.load(memory.store, memory.project))
    matching = decisions.matching(memory, _search_terms(statement), candidates)
    return among(memory, statement, rules, matching)


def among(
    memory: Memory, statement: str, rules: Sequence[Rule], decided: Iterable[Passage]
) -> list[Contradiction]:
    """Like `find`, for a caller that has chosen what to compare with."""
    related = set(_search_terms(statement))
    found: dict[tuple[str, str], Contradiction] = {}

    def add(earlier: Rule | Passage, *, kind: str, date: str, text: str, reason: str) -> None:
        line, path = one_line(text, 300), memory.store.storage.locate(earlier.path)
        found[earlier.id, line] = Contradiction(earlier.id, kind, date, line, path, reason)

    for rule in rules:
        if related.isdisjoint(keywords(rule.text)):
            continue
        if (verdict := compare(rule.text, statement, old_guard=rule.guard)).is_conflict:
            add(rule, kind="correction", date=rule.created[:10], text=rule.text, reason=verdict.reason)
    for passage in decided:
        if (verdict := compare(passage.text, statement)).is_conflict:
            add(passage, kind="decision", date=passage.date, text=verdict.sentence, reason=verdict.reason)
    return list(found.values())[:_MAX_FOUND]


def _search_terms(statement: str) -> list[str]:
    read: frozenset[str] = frozenset()
    for choice in read_choices(statement):
        read = read.union(choice.terms, *choice.refused)
    own = list(dict.fromkeys([*keywords(statement[:1200]), *sorted(read)]))
    return [*own[:_MAX_TERMS], *rivals_of(read)]
