"""`predict-loo`: could earlier corrections have foreseen each later one?

Each correction is left out in turn. Its context, without the rule's own sentence, is matched against the
same project's corrections of strictly earlier days, so no correction can confirm itself.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from agent_recall_core.memory import Memory
from agent_recall_core.results import Result, rows
from agent_recall_core.text.lines import count
from agent_recall_rules.ledger import rulebook, rulefile, subject, writer
from agent_recall_rules.ledger.rule import Rule
from agent_recall_rules.operations.rates import Rate

_MIN_SHARED = 2
_P0_BOOST = 1.5
_DECOYS_PER_PROBE = 5


@dataclass(frozen=True)
class Prediction(Result):
    corrections: int
    fired: int
    hits: int
    predictable: int
    """Corrections that share two terms with any earlier one."""
    active_predictable: int
    """Those that share them with an earlier one which is still active."""
    precision: Rate
    recall: Rate
    recall_active: Rate
    false_positive_rate: Rate

    def card(self) -> str:
        lines = rows(
            ("Precision, of those fired", self.precision),
            ("Recall, of the predictable", self.recall),
            ("Recall, of the active-predictable", self.recall_active),
            ("False positives on unrelated rules", self.false_positive_rate),
        )
        return "\n".join([f"Leave-one-out over {count(self.corrections, 'correction')}", *lines])


class _Case(NamedTuple):
    rule: Rule
    terms: frozenset[str]
    probe: frozenset[str]


def predict_loo(memory: Memory, *, all_projects: bool = False) -> Prediction:
    """Measure how often a correction's context would have raised the right earlier correction."""
    rules = rulebook.in_scope(memory, all_projects)
    cases = [_case(memory, rule) for rule in rules if not rule.in_repository and rule.status != "candidate"]
    tally: Counter[str] = Counter()
    for case in cases:
        day, project = case.rule.created[:10], case.rule.project
        earlier = [
            other for other in cases if other.rule.project == project and other.rule.created[:10] < day
        ]
        similar = [other for other in earlier if len(other.terms & case.terms) >= _MIN_SHARED]
        risks = [other for other in earlier if other.rule.status == "active" and _risk(other, case)]
        top = max(risks, key=lambda other: _risk(other, case), default=None)
        decoys = [other for other in earlier if other not in similar][-_DECOYS_PER_PROBE:]
        tally["fired"] += top is not None
        tally["hits"] += top in similar
        tally["predictable"] += bool(similar)
        tally["active"] += any(other.rule.status == "active" for other in similar)
        tally["decoys"] += len(decoys)
        tally["false_positives"] += sum(bool(_risk(other, case)) for other in decoys)
    return Prediction(
        corrections=len(cases),
        fired=tally["fired"],
        hits=tally["hits"],
        predictable=tally["predictable"],
        active_predictable=tally["active"],
        precision=Rate.of(tally["hits"], tally["fired"]),
        recall=Rate.of(tally["hits"], tally["predictable"]),
        recall_active=Rate.of(tally["hits"], tally["active"]),
        false_positive_rate=Rate.of(tally["false_positives"], tally["decoys"]),
    )


def _case(memory: Memory, rule: Rule) -> _Case:
    record = writer.read(memory.store, rule)
    first_quote = next(iter(rulefile.evidence(record.body)), "")
    context = re.sub(r"^[\d-]{10}: ", "", first_quote)  # Without its date.
    for own_words in filter(None, (rule.text, rule.said)):
        context = context.replace(" ".join(own_words.split()), " ")
    terms = subject.terms_of(" ".join([rule.text, *record.items("tags")]))
    return _Case(rule, frozenset(terms), frozenset(subject.terms_of(context)))


def _risk(earlier: _Case, case: _Case) -> float:
    shared = len(earlier.terms & case.probe)
    return shared * (_P0_BOOST if earlier.rule.severity == "p0" else 1) if shared >= _MIN_SHARED else 0
