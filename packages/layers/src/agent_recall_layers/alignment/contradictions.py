"""Finds the decisions and rules in force that a statement goes against."""

from collections.abc import Iterable, Iterator, Sequence

from agent_recall_core.index.rows import Passage
from agent_recall_core.memory import Memory
from agent_recall_core.results import Contradiction
from agent_recall_core.text.lines import one_line
from agent_recall_core.text.tokens import keywords
from agent_recall_layers.alignment import decisions
from agent_recall_layers.alignment.conflict import conflict
from agent_recall_layers.alignment.rivals import rivals_of
from agent_recall_layers.alignment.stance import Stance, stances
from agent_recall_rules.compile.relation import relate
from agent_recall_rules.ledger import rulebook
from agent_recall_rules.ledger.rule import Rule, in_force

_MAX_TERMS = 40
_MAX_FOUND = 5
_LONGEST_RULE = 500


def find(memory: Memory, statement: str, candidates: int = 30) -> list[Contradiction]:
    """The rules first, then the decisions that match best. It asks the index, and rescans nothing."""
    rules = in_force(rulebook.load(memory.store, memory.project))
    matching = decisions.matching(memory, _search_terms(statement, stances(statement)), candidates)
    return among(memory, statement, rules, matching)


def among(
    memory: Memory, statement: str, rules: Sequence[Rule], decided: Iterable[Passage]
) -> list[Contradiction]:
    """Like `find`, for a caller that has chosen what to compare with."""
    said = stances(statement)
    found = [*_rules(memory, statement, said, rules), *_decisions(memory, said, decided)]
    return list({(each.id, each.text): each for each in found}.values())[:_MAX_FOUND]


def between(earlier: list[Stance], later: list[Stance]) -> tuple[str, str] | None:
    """The first of the earlier sentences that a later one goes against, and why."""
    pairs = ((old.sentence, conflict(old, new)) for old in earlier for new in later)
    return next((pair for pair in pairs if pair[1]), None)


def _rules(
    memory: Memory, statement: str, said: list[Stance], rules: Sequence[Rule]
) -> Iterator[Contradiction]:
    related = set(_search_terms(statement, said))
    for rule in rules:
        if related.isdisjoint(keywords(rule.text)):
            continue
        clash = between(stances(rule.text), said)
        if clash or relate(rule.text, rule.guard, statement[:_LONGEST_RULE], None) == "opposite":
            path = memory.store.storage.locate(rule.path)
            reason = clash[1] if clash else "it says the opposite"
            yield Contradiction(
                rule.id, "correction", rule.created[:10], one_line(rule.text, 300), path, reason
            )


def _decisions(memory: Memory, said: list[Stance], decided: Iterable[Passage]) -> Iterator[Contradiction]:
    for passage in decided:
        if clash := between(stances(passage.text), said):
            path = memory.store.storage.locate(passage.path)
            yield Contradiction(passage.id, "decision", passage.date, one_line(clash[0], 300), path, clash[1])


def _search_terms(statement: str, said: list[Stance]) -> list[str]:
    read = frozenset().union(*(terms for stance in said for terms in (stance.terms, *stance.refused)))
    own = list(dict.fromkeys([*keywords(statement[:1200]), *sorted(read)]))
    return [*own[:_MAX_TERMS], *rivals_of(read)]
